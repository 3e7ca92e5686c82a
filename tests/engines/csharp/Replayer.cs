// Prints what the C# client makes of things, for ../test_library_vectors.py and ../test_csharp.py.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Parapet.Tests
{
    internal static class Replayer
    {
        private delegate bool Getter<T>(int n, out T item);

        /// <summary>Reads "start", or a message in hexadecimal and then prints a line of JSON.</summary>
        public static void Run()
        {
            using (Client client = Client.Create(new Options()))
                for (string line; (line = Console.ReadLine()) != null;)
                {
                    if (line == "start")
                    {
                        client.LinkStart();
                        continue;
                    }
                    byte[] bytes = Enumerable.Range(0, line.Length / 2)
                        .Select(n => Convert.ToByte(line.Substring(2 * n, 2), 16)).ToArray();
                    client.LinkReceive(bytes, bytes.Length);
                    client.Poll();
                    Print(client);
                }
        }

        private static void Print(Client client)
        {
            string[] members =
            {
                List("match", (int n, out Match item) => client.GetMatch(out item) && n == 0),
                List("stats", (int n, out Stats item) => client.GetStats(out item) && n == 0),
                List("rules", (int n, out Rules item) => client.GetRules(out item) && n == 0),
                List("bodies", (int n, out Body item) => client.GetBody(View.Latest, n, out item)),
                List("shots", (int n, out Shot item) => client.GetShot(View.Latest, n, out item)),
                List("events", (int n, out GameEvent item) => client.NextEvent(out item)),
                List("turn", (int n, out Turn item) => client.GetTurn(out item) && n == 0),
                $"\"budgets\": [{string.Join(", ", Budgets(client))}]",
                List<Wall>("walls", client.GetWall),
                List<Player>("players", client.GetPlayer),
                List<Team>("teams", client.GetTeam),
                $"\"end\": {Json(client.EndCode)}",
            };
            Console.WriteLine("{" + string.Join(", ", members) + "}");
        }

        private static IEnumerable<string> Budgets(Client client)
        {
            Body body;
            Budget budget;
            for (int n = 0; client.GetBody(View.Latest, n, out body); n++)
                if (client.FindBudget(body.Id, out budget)) yield return Json(budget);
        }

        private static string List<T>(string name, Getter<T> getter)
        {
            var items = new List<string>();
            for (T item; getter(items.Count, out item);) items.Add(Json(item));
            return $"\"{name}\": [{string.Join(", ", items)}]";
        }

        private static string Json(object value)
        {
            if (value is string) return "\"" + Regex.Replace((string)value, @"\W", found => $"\\u{(int)found.Value[0]:x4}") + "\"";
            if (value is float) return Number((float)value);
            if (value is IConvertible) return Convert.ToInt64(value).ToString();
            return "{" + string.Join(", ", value.GetType().GetFields().Select(
                field => $"\"{SnakeCase(field.Name)}\": {Json(field.GetValue(value))}")) + "}";
        }

        private static string Number(float value) => float.IsInfinity(value) ? "null" : value.ToString("G9");

        private static string SnakeCase(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

        /// <summary>Each struct's size, and each of its fields' offset and size.</summary>
        public static void PrintLayouts()
        {
            Type native = typeof(Client).Assembly.GetType("Parapet.Native");
            foreach (Type type in native.GetNestedTypes(BindingFlags.NonPublic).Concat(new[] { typeof(Point) }))
            {
                string name = type == typeof(Point) ? "parapet_point" : type.Name;
                Console.WriteLine($"{name} {Marshal.SizeOf(type)}");
                foreach (FieldInfo field in type.GetFields(BindingFlags.Public | BindingFlags.Instance))
                {
                    Type stored = field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType;
                    Console.WriteLine($"{name}.{SnakeCase(field.Name)} {Marshal.OffsetOf(type, field.Name)} {Marshal.SizeOf(stored)}");
                }
            }
        }
    }
}
