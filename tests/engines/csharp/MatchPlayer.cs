// The C# client as a player; see ../players.py.
using System;
using System.Collections.Generic;
using System.Threading;

namespace Parapet.Tests
{
    internal static class MatchPlayer
    {
        private static readonly HashSet<string> Said = new HashSet<string>();
        private static readonly Dictionary<int, Point> FirstSeen = new Dictionary<int, Point>();

        public static void Run(Options options)
        {
            using (Client client = Client.Connect(options))
            {
                for (State state; (state = client.Poll()) != State.Ended; Thread.Sleep(5))
                {
                    if (state != State.Playing) continue;
                    Say("joined");
                    client.Move(0, DateTime.UtcNow.Second % 2 == 0 ? 1 : -1, 0);
                    client.HoldFire(0, 0);
                    Report(client);
                }
                Say($"goodbye {client.EndCode} {client.EndReason}");
            }
        }

        private static void Report(Client client)
        {
            Body body;
            Player who;
            for (int n = 0; client.GetBody(View.Latest, n, out body); n++)
            {
                if (!FirstSeen.ContainsKey(body.Id)) FirstSeen[body.Id] = body.At;
                float x = body.At.X - FirstSeen[body.Id].X, y = body.At.Y - FirstSeen[body.Id].Y;
                if (x * x + y * y >= 1 && client.FindPlayer(body.Player, out who)) Say("moved " + who.Name);
            }
            for (GameEvent happened; client.NextEvent(out happened);)
                if (happened.Kind == EventKind.Fire && client.FindBody(View.Latest, happened.Unit, out body) &&
                    client.FindPlayer(body.Player, out who))
                    Say("fired " + who.Name);
        }

        private static void Say(string line)
        {
            if (Said.Add(line)) Console.WriteLine(line);
        }
    }
}
