using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Parapet
{
    /// <summary>Between strings and UTF-8. Text that it has met before makes no garbage.</summary>
    internal sealed class Texts
    {
        private const int MostKept = 4096;

        private readonly Dictionary<ArraySegment<byte>, string> known =
            new Dictionary<ArraySegment<byte>, string>(new SameBytes());
        private readonly List<byte[]> arguments = new List<byte[]>();
        private readonly ClientHandle owner;
        private byte[] buffer = new byte[64];

        /// <summary><paramref name="owner"/> holds the memory of the text that is read.</summary>
        public Texts(ClientHandle owner)
        {
            this.owner = owner;
        }

        public string Read(IntPtr text)
        {
            int size = 0;
            while (Marshal.ReadByte(text, size) != 0) size++;
            if (size > buffer.Length) buffer = new byte[2 * size];
            Marshal.Copy(text, buffer, 0, size);
            GC.KeepAlive(owner);

            string found;
            if (known.TryGetValue(new ArraySegment<byte>(buffer, 0, size), out found)) return found;
            if (known.Count == MostKept) known.Clear();
            var key = new byte[size];
            Array.Copy(buffer, key, size);
            return known[new ArraySegment<byte>(key)] = Encoding.UTF8.GetString(key);
        }

        /// <summary>Terminated, in a buffer that is kept for that place in a call.</summary>
        public byte[] Encode(int place, string text)
        {
            if (text == null) return null;
            while (arguments.Count <= place) arguments.Add(new byte[64]);
            int most = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            if (arguments[place].Length < most) arguments[place] = new byte[2 * most];
            byte[] bytes = arguments[place];
            bytes[Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0)] = 0;
            return bytes;
        }

        /// <summary>Every segment here starts at the start of its array.</summary>
        private sealed class SameBytes : IEqualityComparer<ArraySegment<byte>>
        {
            public bool Equals(ArraySegment<byte> x, ArraySegment<byte> y)
            {
                if (x.Count != y.Count) return false;
                for (int n = 0; n < x.Count; n++)
                    if (x.Array[n] != y.Array[n]) return false;
                return true;
            }

            public int GetHashCode(ArraySegment<byte> obj)
            {
                int hash = 0;
                for (int n = 0; n < obj.Count; n++) hash = unchecked(31 * hash + obj.Array[n]);
                return hash;
            }
        }
    }
}
