using UnityEngine;

namespace Parapet.Unity
{
    /// <summary>Draws a match in Unity's primitives, until a game has art of its own.</summary>
    internal sealed class Sketch
    {
        private const float WallHeight = 2, WallThickness = 0.1f, BulletSize = 0.15f;

        private readonly Axes axes;
        private readonly Puppets bodies, shots, boards, pillars;

        public Sketch(Transform parent, Axes axes)
        {
            this.axes = axes;
            bodies = new Puppets(parent, PrimitiveType.Capsule);
            shots = new Puppets(parent, PrimitiveType.Sphere);
            boards = new Puppets(parent, PrimitiveType.Cube);
            pillars = new Puppets(parent, PrimitiveType.Cylinder);
        }

        public void Draw(Client client)
        {
            Body body;
            UnitType type;
            for (int n = 0; client.GetBody(View.Drawn, n, out body); n++)
                if (body.Hp > 0 && client.GetUnitType(body.Type, out type))
                    Stand(bodies, body.Id, body.At, body.Heading, type.Radius, type.Height);
            bodies.EndFrame();

            Shot shot;
            for (int n = 0; client.GetShot(View.Drawn, n, out shot); n++)
                shots.Show(shot.Id, axes.Position(shot.At), axes.Rotation(shot.Heading, 0),
                           Vector3.one * (BulletSize * axes.TileSize));
            shots.EndFrame();

            Wall wall;
            for (int n = 0, points = 0; client.GetWall(n, out wall); n++, points += wall.PointCount)
                if (!wall.Open && wall.Strength != 0) DrawWall(client, n, wall, points);
            boards.EndFrame();
            pillars.EndFrame();
        }

        /// <summary>Unity's capsule and cylinder are 1 wide and 2 high about their centres.</summary>
        private void Stand(Puppets kind, int id, Point feet, float heading, float radius, float height)
        {
            kind.Show(id, axes.Position(new Point(feet.X, feet.Y, feet.Z + height / 2)),
                      axes.Rotation(heading, 0),
                      new Vector3(2 * radius, height / 2, 2 * radius) * axes.TileSize);
        }

        private void DrawWall(Client client, int index, Wall wall, int firstId)
        {
            float bottom = float.IsInfinity(wall.Bottom) ? 0 : wall.Bottom;
            float height = float.IsInfinity(wall.Top) ? WallHeight : wall.Top - bottom;
            if (wall.PointCount == 0)
                Stand(pillars, index, new Point(wall.CentreX, wall.CentreY, bottom), 0, wall.Radius, height);
            for (int n = wall.Closed ? 0 : 1; n < wall.PointCount; n++)
            {
                Point from, to;
                client.GetWallPoint(index, (n + wall.PointCount - 1) % wall.PointCount, out from);
                client.GetWallPoint(index, n, out to);
                Vector3 along = axes.Position(to) - axes.Position(from);
                var middle = new Point((from.X + to.X) / 2, (from.Y + to.Y) / 2, bottom + height / 2);
                boards.Show(firstId + n, axes.Position(middle), axes.Rotation(axes.Heading(along), 0),
                            new Vector3(WallThickness * axes.TileSize, height * axes.TileSize, along.magnitude));
            }
        }
    }
}
