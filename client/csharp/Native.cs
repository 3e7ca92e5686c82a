using System;
using System.Runtime.InteropServices;

namespace Parapet
{
    internal static partial class Native
    {
        private const string Library = "parapet";
    }

    /// <summary>Closes its client once, and never while a call is using it.</summary>
    internal sealed class ClientHandle : SafeHandle
    {
        public ClientHandle() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.parapet_close(handle);
            return true;
        }
    }
}
