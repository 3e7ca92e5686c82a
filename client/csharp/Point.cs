using System.Runtime.InteropServices;

namespace Parapet
{
    /// <summary>In tiles. Seen from above, X runs right and Y down; Z is up.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Point
    {
        public readonly float X, Y, Z;

        public Point(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }
}
