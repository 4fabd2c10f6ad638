#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityMCP.Objects
{
    using UnityMCP.Core;

    /// <summary>
    /// A prefab's file, loaded into a hidden scene for the length of one edit. An asset's own objects are only the
    /// result of its import, and cannot be given children or lose them.
    /// </summary>
    sealed class PrefabContents : IDisposable
    {
        public PrefabContents(string path)
        {
            Path = path;
            // What is loaded is the file, so saving would drop any change that the asset holds only in memory.
            AssetDatabase.SaveAssetIfDirty(Asset);
            Root = PrefabUtility.LoadPrefabContents(path);
            Loaded = this;
        }

        /// <summary>While there is one, it is the open prefab, and the only place where names are looked up.</summary>
        public static PrefabContents? Loaded { get; private set; }

        public string Path { get; }

        public GameObject Root { get; }

        GameObject Asset => AssetDatabase.LoadAssetAtPath<GameObject>(Path);

        /// <summary>For replies: the id of a loaded object ends with the edit, so this gives the asset's.</summary>
        public static string LastingId(Object target) =>
            ObjectIds.Of(Loaded?.Holds(target) == true ? Loaded.InTheAsset(target) ?? target : target);

        /// <summary>The loaded twin of a part of the asset. Anything else is returned as it is.</summary>
        public Object TwinOf(Object target) =>
            target is not (GameObject or Component) || AssetDatabase.GetAssetPath(target) != Path
                ? target
                : Counterpart(target, Root)
                    ?? throw new McpRefusal(
                        $"{target.name} is no longer in {Path} as it is on disk. Call compile, and look again."
                    );

        public bool Holds(Object target) =>
            target != null && ObjectSummary.TransformOf(target)?.IsChildOf(Root.transform) == true;

        /// <summary>What a loaded object or component has become in the asset, once that is saved.</summary>
        public Object? InTheAsset(Object loaded) => Counterpart(loaded, Asset);

        public void Save()
        {
            PrefabUtility.SaveAsPrefabAsset(Root, Path, out bool saved);
            if (!saved)
                throw new ToolFailed($"Unity could not save {Path}; `logs` says why.");
        }

        public void Dispose()
        {
            Loaded = null;
            PrefabUtility.UnloadPrefabContents(Root);
        }

        /// <summary>Goes by names and types, and among namesakes by their order. Null if there is none.</summary>
        static Object? Counterpart(Object part, GameObject otherRoot)
        {
            var steps = new Stack<Transform>();
            for (Transform step = ObjectSummary.TransformOf(part)!; step.parent != null; step = step.parent)
                steps.Push(step);
            Transform? at = otherRoot.transform;
            foreach (Transform step in steps)
            {
                List<Transform> Namesakes(Transform parent) =>
                    parent.Cast<Transform>().Where(child => child.name == step.name).ToList();
                at = Namesakes(at).ElementAtOrDefault(Namesakes(step.parent).IndexOf(step));
                if (at is null)
                    return null;
            }
            if (part is not Component component)
                return at.gameObject;
            List<Component> OfItsType(Component sibling) =>
                sibling.GetComponents<Component>().Where(other => other?.GetType() == part.GetType()).ToList();
            return OfItsType(at).ElementAtOrDefault(OfItsType(component).IndexOf(component));
        }
    }
}
