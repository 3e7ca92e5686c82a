using System.Collections.Generic;
using UnityEngine;

namespace Parapet.Unity
{
    /// <summary>One object for each id that a frame shows. The rest are hidden, and used again.</summary>
    internal sealed class Puppets
    {
        private readonly Transform parent;
        private readonly PrimitiveType shape;
        private readonly Stack<Transform> spare = new Stack<Transform>();
        private Dictionary<int, Transform> shown = new Dictionary<int, Transform>();
        private Dictionary<int, Transform> earlier = new Dictionary<int, Transform>();

        public Puppets(Transform parent, PrimitiveType shape)
        {
            this.parent = parent;
            this.shape = shape;
        }

        public void Show(int id, Vector3 centre, Quaternion rotation, Vector3 scale)
        {
            Transform puppet;
            if (earlier.TryGetValue(id, out puppet))
                earlier.Remove(id);
            else
                puppet = Take();
            puppet.SetPositionAndRotation(centre, rotation);
            puppet.localScale = scale;
            shown[id] = puppet;
        }

        public void EndFrame()
        {
            foreach (KeyValuePair<int, Transform> gone in earlier)
            {
                gone.Value.gameObject.SetActive(false);
                spare.Push(gone.Value);
            }
            Dictionary<int, Transform> emptied = earlier;
            emptied.Clear();
            earlier = shown;
            shown = emptied;
        }

        private Transform Take()
        {
            Transform puppet = spare.Count > 0 ? spare.Pop() : GameObject.CreatePrimitive(shape).transform;
            puppet.SetParent(parent, false);
            puppet.gameObject.SetActive(true);
            return puppet;
        }
    }
}
