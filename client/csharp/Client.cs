using System;
using System.Runtime.InteropServices;

namespace Parapet
{
    /// <summary>
    /// Plays or watches a match. Each frame: <see cref="Poll"/>, read the view and the events, and
    /// give orders. It belongs to one thread at a time, and what it returns is the caller's to keep.
    /// </summary>
    public sealed partial class Client : IDisposable
    {
        /// <summary>An index that names no player, team, weapon or wall.</summary>
        public const int None = -1;

        private readonly ClientHandle handle;
        private readonly Texts texts;

        private Client(Options options, bool withSocket)
        {
            if (options == null) throw new ArgumentNullException(nameof(options));
            handle = options.Open(withSocket);
            texts = new Texts(handle);
        }

        /// <summary>The native library's release, as major * 10000 + minor * 100 + patch.</summary>
        public static int LibraryVersion => Native.parapet_version();

        /// <summary>
        /// Starts to connect. Whatever goes wrong, the result is a client that has ended, and
        /// <see cref="EndReason"/> says why.
        /// </summary>
        public static Client Connect(Options options)
        {
            return new Client(options, true);
        }

        /// <summary>A client with no socket, whose messages the Link methods carry.</summary>
        public static Client Create(Options options)
        {
            return new Client(options, false);
        }

        /// <summary>Leaves the match, which takes up to half a second.</summary>
        public void Dispose()
        {
            handle.Dispose();
        }

        /// <summary>One whole message from the server, at the start of the array.</summary>
        public Result LinkReceive(byte[] bytes, int size)
        {
            if (bytes == null) throw new ArgumentNullException(nameof(bytes));
            if (size < 0 || size > bytes.Length) throw new ArgumentOutOfRangeException(nameof(size));
            return Native.parapet_link_receive(handle, bytes, (UIntPtr)size);
        }

        /// <summary>Takes the next message to send, and enlarges the buffer if need be.</summary>
        public bool LinkNextPacket(ref byte[] buffer, out int size, out bool reliable)
        {
            Native.parapet_packet raw;
            bool found = Native.parapet_link_next_packet(handle, out raw, Native.parapet_packet.Size) != 0;
            size = found ? raw.size : 0;
            reliable = found && raw.reliable != 0;
            if (!found) return false;
            if (buffer == null || buffer.Length < size) buffer = new byte[2 * size];
            Marshal.Copy(raw.bytes, buffer, 0, size);
            GC.KeepAlive(handle);
            return true;
        }
    }
}
