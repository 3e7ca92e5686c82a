using UnityEngine;

namespace Parapet.Unity
{
    /// <summary>Between the map (tiles; Y down the plan, Z up) and Unity (Z up the plan, Y up).</summary>
    public struct Axes
    {
        private readonly Vector3 corner;
        /// <summary>-1 where the map lies half a turn round, and otherwise 1.</summary>
        private readonly float turn;

        /// <summary>A tile's side in Unity's units.</summary>
        public readonly float TileSize;

        /// <summary>The map as its plan shows it, with its top left corner at the origin.</summary>
        public Axes(float tileSize) : this(tileSize, Vector3.zero, 1)
        {
        }

        private Axes(float tileSize, Vector3 corner, float turn)
        {
            TileSize = tileSize;
            this.corner = corner;
            this.turn = turn;
        }

        /// <summary>
        /// The map inside the 3D level that it was made from, once that level has Y up and an
        /// importer has negated its X to make it left-handed.
        /// </summary>
        public static Axes OfImportedLevel(Map map)
        {
            double depth = map.ZUp ? -map.OriginY : map.OriginY;
            return new Axes((float)map.TileSize, new Vector3((float)-map.OriginX, 0, (float)depth), -1);
        }

        public Vector3 Position(Point at)
        {
            return corner + Vector(at);
        }

        /// <summary>For a velocity, or a difference of places.</summary>
        public Vector3 Vector(Point along)
        {
            return new Vector3(turn * along.X, along.Z, -turn * along.Y) * TileSize;
        }

        /// <summary>Turns a model that faces +Z to a heading and a pitch.</summary>
        public Quaternion Rotation(float heading, float pitch)
        {
            return Quaternion.Euler(-pitch, heading + turn * 90, 0);
        }

        public Point ToMap(Vector3 position)
        {
            return DirectionToMap((position - corner) * (1 / TileSize));
        }

        /// <summary>It keeps its length, so a stick's vector can go straight to <c>Move</c>.</summary>
        public Point DirectionToMap(Vector3 direction)
        {
            return new Point(turn * direction.x, -turn * direction.z, direction.y);
        }

        /// <summary>Of a direction in Unity, for <c>Aim</c>.</summary>
        public float Heading(Vector3 direction)
        {
            Point along = DirectionToMap(direction);
            return Mathf.Atan2(along.Y, along.X) * Mathf.Rad2Deg;
        }
    }
}
