#nullable enable
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace UnityMCP.Features.Edit
{
    using UnityMCP.Objects;

    /// <summary>
    /// What Unity's windows do not let a person do to an open prefab, and its API does not prevent. Auto Save would
    /// write the damage to the prefab's file at once, or stop the Editor with a dialog.
    /// </summary>
    static class PrefabModeRules
    {
        static string Name => PrefabContents.Loaded?.Path ?? "the open prefab";

        public static McpRefusal RootCannotBe(string changed) =>
            new McpRefusal($"The root of {Name} cannot be {changed}.");

        public static void CheckIsSaved(GameObject target)
        {
            if (OpenPrefab.IsScenery(target))
                throw new McpRefusal(
                    $"{target.name} only surrounds the open prefab, and is not saved. Work under "
                        + $"{OpenPrefab.Root?.name}."
                );
        }

        /// <param name="parent">Null for the top.</param>
        /// <returns>The parent that is meant: in a prefab, the top is under its root.</returns>
        public static Transform? ParentFor(GameObject child, GameObject? parent)
        {
            if (OpenPrefab.IsRoot(child))
                return parent == null ? child.transform.parent : throw RootCannotBe("moved");
            if (parent == null)
                return OpenPrefab.Holds(child) ? OpenPrefab.Root!.transform : null;
            CheckIsSaved(parent);
            return OpenPrefab.Holds(child) == OpenPrefab.Holds(parent)
                ? parent.transform
                : throw new McpRefusal(
                    $"An object cannot move into or out of {Name}. Save it with save_prefab, and create an "
                        + "instance on the other side."
                );
        }

        public static void CheckMayNest(GameObject asset, GameObject parent)
        {
            if (!OpenPrefab.Holds(parent))
                return;
            string open = OpenPrefab.Path!;
            bool isCyclic =
                AssetDatabase.GetAssetPath(asset) == open
                || asset
                    .GetComponentsInChildren<Transform>(true)
                    .Any(part => PrefabUtility.GetCorrespondingObjectFromSourceAtPath(part, open) != null);
            if (isCyclic)
                throw new McpRefusal($"{asset.name} is or holds {Name}, which cannot hold itself.");
        }

        /// <summary>Unity would reload the prefab, or ask whose changes to keep.</summary>
        public static void CheckIsNotOpen(string path)
        {
            if (OpenPrefab.IsAt(path))
                throw new McpRefusal($"{path} is open in Prefab Mode. Edit it there, or ask the user to close it.");
        }

        public static void CheckCanBeSaved(GameObject root)
        {
            if (root.GetComponentsInChildren<Component>(true).Any(component => component == null))
                throw new McpRefusal(
                    $"There is a missing script in {root.name}, and Unity saves no prefab that has one. Restore the "
                        + "script, or begin with remove_missing_scripts."
                );
        }
    }
}
