// Stands in for as much of Unity as client/csharp/Unity uses, after Unity's scripting reference.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 zero => new Vector3(0, 0, 0);
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public float magnitude => (float)Math.Sqrt(Dot(this, this));

        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float k) => new Vector3(a.x * k, a.y * k, a.z * k);
        public override string ToString() => $"({x}, {y}, {z})";
    }

    /// <summary>Without roll. A positive x tips +Z down, and a positive y turns it towards +X.</summary>
    public struct Quaternion
    {
        private double down, right;

        public static Quaternion Euler(float x, float y, float z)
        {
            if (z != 0) throw new NotSupportedException("roll");
            return new Quaternion { down = x / Mathf.Rad2Deg, right = y / Mathf.Rad2Deg };
        }

        public static Vector3 operator *(Quaternion q, Vector3 v)
        {
            double y = v.y * Math.Cos(q.down) - v.z * Math.Sin(q.down);
            double z = v.y * Math.Sin(q.down) + v.z * Math.Cos(q.down);
            return new Vector3((float)(v.x * Math.Cos(q.right) + z * Math.Sin(q.right)), (float)y,
                               (float)(z * Math.Cos(q.right) - v.x * Math.Sin(q.right)));
        }
    }

    public static class Mathf
    {
        public const float Rad2Deg = (float)(180 / Math.PI);

        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    }

    public struct Ray
    {
        public Vector3 origin, direction;

        public Vector3 GetPoint(float distance) => origin + direction * distance;
    }

    public struct Plane
    {
        private readonly Vector3 normal, point;

        public Plane(Vector3 inNormal, Vector3 inPoint)
        {
            normal = inNormal;
            point = inPoint;
        }

        public bool Raycast(Ray ray, out float enter)
        {
            enter = Vector3.Dot(point - ray.origin, normal) / Vector3.Dot(ray.direction, normal);
            return enter > 0;
        }
    }

    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube }

    public sealed class GameObject
    {
        public static readonly List<GameObject> Primitives = new List<GameObject>();

        public GameObject()
        {
            transform = new Transform { gameObject = this };
        }

        public Transform transform { get; }
        public bool activeSelf { get; private set; } = true;
        public PrimitiveType Shape { get; private set; }

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            Primitives.Add(new GameObject { Shape = type });
            return Primitives[Primitives.Count - 1];
        }

        public void SetActive(bool value) => activeSelf = value;
    }

    public sealed class Transform
    {
        public GameObject gameObject { get; set; }
        public Transform parent { get; private set; }
        public Vector3 position { get; private set; }
        public Quaternion rotation { get; private set; }
        public Vector3 localScale { get; set; }

        public void SetParent(Transform parent, bool worldPositionStays) => this.parent = parent;

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            this.position = position;
            this.rotation = rotation;
        }
    }

    public class MonoBehaviour
    {
        public Transform transform { get; } = new GameObject().transform;
        public bool enabled { get; set; } = true;
    }

    /// <summary>Its screen is a unit ahead of it, with (0, 0) in the middle.</summary>
    public sealed class Camera : MonoBehaviour
    {
        public static Camera main { get; } = new Camera();

        public Ray ScreenPointToRay(Vector3 pos) => new Ray
        {
            origin = transform.position,
            direction = transform.rotation * new Vector3(pos.x, pos.y, 1),
        };
    }

    public static class Input
    {
        public static readonly Dictionary<string, float> Held = new Dictionary<string, float>
        {
            ["Horizontal"] = 0, ["Vertical"] = 0, ["Fire1"] = 0, ["Jump"] = 0,
        };

        public static Vector3 mousePosition { get; set; }

        public static float GetAxisRaw(string axisName) => Held[axisName];
        public static bool GetButton(string buttonName) => Held[buttonName] > 0;
    }

    public static class Application
    {
        public static bool runInBackground { get; set; }
    }

    public static class Debug
    {
        public static readonly List<string> Lines = new List<string>();

        public static void Log(object message) => Lines.Add(message.ToString());
        public static void LogWarning(object message) => Log(message);
    }
}
