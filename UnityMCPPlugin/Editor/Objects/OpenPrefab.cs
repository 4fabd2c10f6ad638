#nullable enable
using System;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace UnityMCP.Objects
{
    using UnityMCP.Host;

    /// <summary>
    /// The prefab that is open in Prefab Mode. Its root may have parents: Unity puts a UI prefab under a canvas, and
    /// one opened in context under a stand-in for its place. Only the root and what is under it are saved.
    /// </summary>
    static class OpenPrefab
    {
        public static PrefabStage? Stage =>
            PrefabStageUtility.GetCurrentPrefabStage() is var stage && stage != null ? stage : null;

        /// <summary>That of <see cref="PrefabContents"/> while those are loaded, as the same rules hold.</summary>
        public static GameObject? Root =>
            (PrefabContents.Loaded?.Root ?? Stage?.prefabContentsRoot) is var root && root != null ? root : null;

        /// <summary>The file of <see cref="Root"/>.</summary>
        public static string? Path => PrefabContents.Loaded?.Path ?? Stage?.assetPath;

        /// <summary>Whether Auto Save is on. Null with no prefab open, or where Unity does not tell.</summary>
        public static bool? SavesItself => Stage is { } stage ? UnityInternals.SavesItself(stage) : null;

        public static bool IsRoot(GameObject candidate) => candidate == Root;

        public static bool Holds(GameObject part) => Root is { } root && part.transform.IsChildOf(root.transform);

        public static bool IsAt(string? path) =>
            Stage is { } stage && string.Equals(stage.assetPath, path, StringComparison.OrdinalIgnoreCase);

        /// <summary>In the prefab's scene, but no part of the prefab.</summary>
        public static bool IsScenery(GameObject candidate) => candidate.scene == Stage?.scene && !Holds(candidate);
    }
}
