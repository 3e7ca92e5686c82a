// Each public method is a test, which ../test_csharp.py runs against a server.
using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Threading;
using Parapet.Unity;
using UnityEngine;

namespace Parapet.Tests
{
    internal static class Checks
    {
        public static void AxesShowThePlanUnmirrored()
        {
            var axes = new Axes(2);
            Near(axes.Position(new Point(3, 4, 1)), new Vector3(6, 2, -8));
            Near(axes.Rotation(0, 0) * Vector3.forward, new Vector3(1, 0, 0));
            Near(axes.Rotation(90, 30) * Vector3.forward, new Vector3(0, 0.5f, -0.866f));
            Agree(axes);
        }

        /// <summary>The map has the origin (-3, 7.5), tiles of 2, and Y or Z up.</summary>
        public static void AxesFollowAnImportedLevel(Options options)
        {
            using (Client client = Join(options))
            {
                Map map;
                Expect(client.GetMap(out map), "a map");
                Axes axes = Axes.OfImportedLevel(map);
                // In the level this is (3, 2, 15.5) with Y up, and (3, -0.5, 2) with Z up.
                Near(axes.Position(new Point(3, 4, 1)), new Vector3(-3, 2, map.ZUp ? 0.5f : 15.5f));
                Agree(axes);
            }
        }

        public static void TextIsUtf8BothWays(Options options)
        {
            options.Name = "Zoë 狙撃 🎯";
            using (Client client = Join(options))
            {
                Player me;
                Expect(client.GetPlayer(0, out me) && me.Own && me.Name == options.Name, me.Name);
                Expect(client.FindWeapon("épée") == 1, "the weapon by its name");
                Expect(client.FindWeapon(new string('é', 500)) == Client.None, "no such weapon");
                Expect(client.FindWeapon(null) == Client.None, "no weapon for null");
            }
        }

        public static void FailuresHaveReasons(Options options)
        {
            using (Client client = Join(options))
            {
                Expect(client.Fire(0, 99) == Result.BadArgument, "a bad argument");
                Expect(client.LastError.Contains("no weapon 99"), client.LastError);
                Expect(client.LinkStart() == Result.BadArgument, "no link of one's own");
            }
            using (Client client = Client.Connect(new Options { Port = 0 }))
                Expect(client.Poll() == State.Ended && client.EndReason.Contains("port 0"), client.EndReason);
        }

        public static void ALinkOfOnesOwnSaysHello()
        {
            using (Client client = Client.Create(new Options { Name = "Ada" }))
            {
                byte[] buffer = new byte[1];
                int size;
                bool reliable;
                client.LinkStart();
                Expect(client.LinkNextPacket(ref buffer, out size, out reliable) && reliable, "a hello");
                Expect(System.Text.Encoding.ASCII.GetString(buffer, 0, size).Contains("Ada"), "the name");
                Expect(!client.LinkNextPacket(ref buffer, out size, out reliable), "no more");
            }
        }

        public static void AClosedClientThrowsAndAForgottenOneLeaves(Options options)
        {
            using (Client witness = Join(options))
            {
                Client closed = Join(options);
                closed.Dispose();
                closed.Dispose();
                try
                {
                    closed.Poll();
                    Expect(false, "an exception");
                }
                catch (ObjectDisposedException)
                {
                }

                // On a thread of its own, so that no stack still holds it.
                var forgetful = new Thread(() => Expect(Join(options) != null, "a client"));
                forgetful.Start();
                forgetful.Join();
                GC.Collect();
                int leaves = 0;
                Until(() =>
                {
                    witness.Poll();
                    for (GameEvent happened; witness.NextEvent(out happened);)
                        if (happened.Kind == EventKind.Leave) leaves++;
                    return leaves == 2;
                });
            }
        }

        public static void TheBehaviourWalksAimsFiresAndDraws(Options options)
        {
            var player = new ParapetPlayer { port = options.Port };
            Action update = Message(player, "Update");
            Message(player, "OnEnable")();
            Until(() => Do(update) && Shown(PrimitiveType.Capsule).Any());
            Transform unit = Shown(PrimitiveType.Capsule).Single();
            Near(unit.position, new Vector3(4.5f, 1, -9.5f));
            Transform board = Shown(PrimitiveType.Cube).Single();
            Near(board.position, new Vector3(10, 1, -3));
            Near(board.rotation * Vector3.forward * board.localScale.z, new Vector3(4, 0, -2));
            Near(Shown(PrimitiveType.Cylinder).Single().localScale, new Vector3(1, 0.5f, 1));

            Input.Held["Vertical"] = 1;
            Until(() => Do(update) && unit.position.z > -7);
            Expect(Math.Abs(unit.position.x - 4.5f) < 0.01f, "straight up the screen");
            Input.Held["Vertical"] = 0;

            Input.mousePosition = new Vector3(1, 0, 0);
            Until(() => Do(update) && (unit.rotation * Vector3.forward).x > 0.99f);
            Input.Held["Fire1"] = 1;
            Until(() => Do(update) && Shown(PrimitiveType.Sphere).Any(shot => shot.position.x > 8));
            Input.Held["Fire1"] = 0;
            Until(() => Do(update) && !Shown(PrimitiveType.Sphere).Any());
            Message(player, "OnDisable")();
        }

        public static void TheBehaviourSaysWhyItCannotPlay()
        {
            var player = new ParapetPlayer { port = 70000 };
            Message(player, "OnEnable")();
            Message(player, "Update")();
            Expect(!player.enabled && UnityEngine.Debug.Lines.Single().Contains("port 70000"), "a warning");
        }

        public static void AFrameMakesNoGarbage(Options options)
        {
            var player = new ParapetPlayer { port = options.Port };
            Action update = Message(player, "Update");
            Message(player, "OnEnable")();
            Input.mousePosition = new Vector3(-1, 0, 0);
            Input.Held["Fire1"] = 1;
            using (Client client = Join(options))
            {
                int events = 0;
                Action frame = () =>
                {
                    update();
                    events += ReadEverything(client);
                    Thread.Sleep(2);
                };
                Until(() => Do(frame) && events > 20);
                // A pool may still grow, so one stretch of twenty events must be clean.
                Until(() =>
                {
                    long before = GC.GetAllocatedBytesForCurrentThread();
                    for (events = 0; events < 20;) frame();
                    return GC.GetAllocatedBytesForCurrentThread() == before;
                });
                long last = GC.GetAllocatedBytesForCurrentThread();
                GC.KeepAlive(new object());
                Expect(GC.GetAllocatedBytesForCurrentThread() > last, "a measure that sees one object");
            }
        }

        /// <summary>Returns how many events there were.</summary>
        private static int ReadEverything(Client client)
        {
            Match match;
            Player player;
            Body unit;
            Tile tile;
            Expect(client.Poll() == State.Playing && client.GetMatch(out match), client.EndReason);
            for (int n = 0; client.GetPlayer(n, out player); n++) Expect(player.Name != null, "a name");
            Expect(client.GetUnit(View.Drawn, 0, out unit), "a unit");
            Expect(client.SearchTiles(unit.Id, 3) == Result.Ok && client.GetTile(0, out tile), "a tile");
            int events = 0;
            for (GameEvent happened; client.NextEvent(out happened);) events++;
            return events;
        }

        private static void Agree(Axes axes)
        {
            Point back = axes.ToMap(axes.Position(new Point(3, 4, 1)));
            Near(new Vector3(back.X, back.Y, back.Z), new Vector3(3, 4, 1));
            for (int heading = -170; heading < 180; heading += 20)
            {
                double angle = heading / Mathf.Rad2Deg;
                Vector3 along = axes.Vector(new Point((float)Math.Cos(angle), (float)Math.Sin(angle), 0));
                Near(axes.Rotation(heading, 0) * Vector3.forward * axes.TileSize, along);
                Expect(Math.Abs(axes.Heading(along) - heading) < 0.01, "the heading back");
            }
        }

        private static Client Join(Options options)
        {
            Client client = Client.Connect(options);
            Body unit;
            Until(() => client.Poll() == State.Playing && client.GetUnit(View.Latest, 0, out unit));
            return client;
        }

        /// <summary>Unity finds these by name.</summary>
        private static Action Message(MonoBehaviour behaviour, string name)
        {
            MethodInfo method = behaviour.GetType().GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance);
            return (Action)Delegate.CreateDelegate(typeof(Action), behaviour, method);
        }

        private static Transform[] Shown(PrimitiveType shape) => GameObject.Primitives
            .Where(item => item.activeSelf && item.Shape == shape).Select(item => item.transform).ToArray();

        private static bool Do(Action action)
        {
            action();
            return true;
        }

        private static void Until(Func<bool> condition)
        {
            for (var waited = Stopwatch.StartNew(); !condition(); Thread.Sleep(2))
                Expect(waited.Elapsed.TotalSeconds < 30, "the condition within 30 s");
        }

        private static void Near(Vector3 got, Vector3 wanted)
        {
            Expect((got - wanted).magnitude < 0.01f, $"{wanted}, not {got}");
        }

        private static void Expect(bool truth, string what)
        {
            if (!truth) throw new InvalidOperationException("expected " + what);
        }
    }
}
