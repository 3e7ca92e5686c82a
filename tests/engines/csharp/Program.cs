// What the tests run under Mono, as COMMAND [HOST PORT [NAME [TOKEN]]].
using System;
using System.Globalization;
using System.Reflection;

namespace Parapet.Tests
{
    internal static class Program
    {
        private static void Main(string[] arguments)
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            var options = new Options();
            if (arguments.Length > 1) options.Host = arguments[1];
            int port;
            if (arguments.Length > 2 && int.TryParse(arguments[2], out port)) options.Port = port;
            if (arguments.Length > 3) options.Name = arguments[3];
            if (arguments.Length > 4) options.Token = arguments[4];
            switch (arguments[0])
            {
                case "play": MatchPlayer.Run(options); break;
                case "replay": Replayer.Run(); break;
                case "layouts": Replayer.PrintLayouts(); break;
                default:
                    MethodInfo check = typeof(Checks).GetMethod(arguments[0]);
                    check.Invoke(null, check.GetParameters().Length > 0 ? new object[] { options } : null);
                    Console.WriteLine("passed");
                    break;
            }
        }
    }
}
