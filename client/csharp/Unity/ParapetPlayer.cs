using UnityEngine;

namespace Parapet.Unity
{
    /// <summary>
    /// Put it on an empty object and press Play: WASD walks, the mouse aims and fires, and Space
    /// jumps. Copy it as the start of a game.
    /// </summary>
    public sealed class ParapetPlayer : MonoBehaviour
    {
        public string host = "127.0.0.1";
        public int port = 7777;
        public string playerName = "Unity";
        public string weapon = "rifle";

        private readonly Axes axes = new Axes(1);
        private Client client;
        private Sketch sketch;

        private void OnEnable()
        {
            // A client that is not polled for ten seconds loses its link.
            Application.runInBackground = true;
            sketch = sketch ?? new Sketch(transform, axes);
            client = Client.Connect(new Options { Host = host, Port = port, Name = playerName });
        }

        private void OnDisable()
        {
            client.Dispose();
        }

        private void Update()
        {
            if (client.Poll() == State.Ended)
            {
                Debug.LogWarning("Parapet: " + client.EndReason);
                enabled = false;
                return;
            }
            Body unit;
            if (client.GetUnit(View.Drawn, 0, out unit)) Steer(axes.Position(unit.At));
            sketch.Draw(client);

            GameEvent happened;
            while (client.NextEvent(out happened))
                if (happened.Kind == EventKind.Death) Debug.Log($"A unit fell at {axes.Position(happened.At)}");
        }

        private void Steer(Vector3 feet)
        {
            Camera eye = Camera.main;
            eye.transform.SetPositionAndRotation(feet + new Vector3(0, 16, -9), Quaternion.Euler(60, 0, 0));

            var stick = new Vector3(Input.GetAxisRaw("Horizontal"), 0, Input.GetAxisRaw("Vertical"));
            Point move = axes.DirectionToMap(stick);
            client.Move(0, move.X, move.Y);
            client.HoldJump(0, Input.GetButton("Jump"));
            client.HoldFire(0, Input.GetButton("Fire1") ? client.FindWeapon(weapon) : Client.None);

            Ray pointer = eye.ScreenPointToRay(Input.mousePosition);
            float distance;
            if (new Plane(Vector3.up, feet).Raycast(pointer, out distance))
                client.Aim(0, axes.Heading(pointer.GetPoint(distance) - feet), 0);
        }
    }
}
