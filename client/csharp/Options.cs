using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Parapet
{
    /// <summary>How to join. Any text may be null.</summary>
    public sealed class Options
    {
        /// <summary>A name or an IPv4 address.</summary>
        public string Host { get; set; } = "127.0.0.1";
        public int Port { get; set; } = 7777;
        /// <summary>The match to join or start.</summary>
        public string Match { get; set; }
        /// <summary>The player's.</summary>
        public string Name { get; set; }
        /// <summary>For a server that restricts who may join.</summary>
        public string Token { get; set; }
        /// <summary>The server's name for the map to play, if the match is new.</summary>
        public string Map { get; set; }
        /// <summary>The same for the rules.</summary>
        public string Rules { get; set; }
        /// <summary>From an earlier run's match, to take that player's place.</summary>
        public string ResumeKey { get; set; }
        /// <summary>How long to try to connect, and to get back after losing the link.</summary>
        public int TimeoutMs { get; set; } = 10000;
        /// <summary>The team to join or to follow. By default the server chooses.</summary>
        public int Team { get; set; } = Client.None;
        public bool Spectate { get; set; }
        /// <summary>Only marks the player as one.</summary>
        public bool Bot { get; set; }
        /// <summary>Without it, the drawn view is the latest.</summary>
        public bool Predict { get; set; } = true;
        /// <summary>The most views a second to ask for. 0 is one each tick.</summary>
        public int SendRate { get; set; }
        /// <summary>The most inputs a second to send. 0 is one each tick.</summary>
        public int InputRate { get; set; }

        internal ClientHandle Open(bool withSocket)
        {
            var pins = new List<GCHandle>();
            try
            {
                Native.parapet_options raw = ToNative(pins);
                return withSocket
                    ? Native.parapet_connect(Native.Version, ref raw, Native.parapet_options.Size)
                    : Native.parapet_create(Native.Version, ref raw, Native.parapet_options.Size);
            }
            finally
            {
                foreach (GCHandle pin in pins) pin.Free();
            }
        }

        private Native.parapet_options ToNative(List<GCHandle> pins)
        {
            Native.parapet_options raw;
            Native.parapet_default_options(out raw, Native.parapet_options.Size);
            raw.host = Pin(Host, pins);
            raw.match = Pin(Match, pins);
            raw.name = Pin(Name, pins);
            raw.token = Pin(Token, pins);
            raw.map = Pin(Map, pins);
            raw.rules = Pin(Rules, pins);
            raw.resume_key = Pin(ResumeKey, pins);
            raw.port = Port;
            raw.timeout_ms = TimeoutMs;
            raw.team = Team;
            raw.spectate = Spectate ? 1 : 0;
            raw.bot = Bot ? 1 : 0;
            raw.predict = Predict ? 1 : 0;
            raw.send_rate = SendRate;
            raw.input_rate = InputRate;
            return raw;
        }

        private static IntPtr Pin(string text, List<GCHandle> pins)
        {
            if (text == null) return IntPtr.Zero;
            pins.Add(GCHandle.Alloc(Encoding.UTF8.GetBytes(text + "\0"), GCHandleType.Pinned));
            return pins[pins.Count - 1].AddrOfPinnedObject();
        }
    }
}
