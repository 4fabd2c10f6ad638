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
    /// The object for a reference field. Unity would store an unfit one as empty, or drop it on saving, so those are
    /// refused.
    /// </summary>
    static class ReferenceValues
    {
        /// <summary>Only null clears a reference.</summary>
        public static Object? Resolve(object? given, string typeName, Object owner, EditTargets targets)
        {
            if (given == null)
                return null;
            // An object is how replies show a reference.
            string text = (given is Fields shown ? shown["id"] ?? shown["path"] : given) switch
            {
                string { Length: > 0 } name => name,
                long id => JsonWriter.ToText(id).Trim('"'),
                _ => throw JsonValues.Misfit(given, "a name, path, id, asset path or $label, or null to clear it"),
            };
            Object named = MayBeBuiltIn(text, typeName) ? ByBareName(text, typeName, targets) : targets.Any(text);
            List<Object> fitting = Fits(named, typeName)
                ? new List<Object> { named }
                : Parts(named).Where(part => part != null && Fits(part, typeName)).ToList();
            if (fitting.Count == 0)
                throw new McpRefusal($"It takes a {typeName}, and `{text}` is a {named.GetType().Name} that has none.");
            if (fitting.Count > 1)
                throw new McpRefusal(
                    $"`{text}` has several that fit. Use an id: "
                        + string.Join(
                            ", ",
                            fitting
                                .Take(10)
                                .Select(part => $"{PrefabContents.LastingId(part)} ({part.GetType().Name} {part.name})")
                        )
                        + "."
                );

            Object target = fitting[0];
            if (targets.IsAsset(target))
                return target;
            if (targets.IsAsset(owner))
                throw new McpRefusal($"An asset cannot refer to `{text}`, which is in a scene.");
            bool isElsewhere =
                ObjectSummary.TransformOf(target) is { } there
                && ObjectSummary.TransformOf(owner) is { } here
                && there.gameObject.scene != here.gameObject.scene;
            return isElsewhere && !EditorApplication.isPlaying
                ? throw new McpRefusal($"`{text}` is in another scene, and Unity drops such a reference when it saves.")
                : target;
        }

        static bool MayBeBuiltIn(string text, string typeName) =>
            typeName is not (nameof(Object) or nameof(GameObject) or nameof(Component))
            && !SceneNames.ComponentsByName.Contains(typeName)
            && char.IsLetter(text[0])
            && !AssetPaths.LooksLikeOne(text);

        /// <summary>No object in a scene is a mesh or a sprite, so `Cube` here means Unity's own.</summary>
        static Object ByBareName(string text, string typeName, EditTargets targets)
        {
            try
            {
                return typeName == nameof(Material)
                    ? targets.Material(text)
                    : BuiltInAssets.Find(text, typeName) ?? targets.Any(text);
            }
            catch (McpRefusal refusal) when (typeName != nameof(Material))
            {
                throw new McpRefusal(refusal.Message + BuiltInAssets.Hint(text, typeName));
            }
        }

        /// <summary>
        /// What dragging this onto a field could mean: one of its components, its object, or a sprite or mesh in its
        /// file.
        /// </summary>
        static IEnumerable<Object> Parts(Object whole)
        {
            IEnumerable<Object> own =
                whole is GameObject gameObject ? gameObject.GetComponents<Component>()
                : whole is Component component ? new Object[] { component.gameObject }
                : Enumerable.Empty<Object>();
            return EditorUtility.IsPersistent(whole)
                ? own.Concat(
                    AssetDatabase
                        .LoadAllAssetRepresentationsAtPath(AssetDatabase.GetAssetPath(whole))
                        .Where(part => part is not GameObject)
                )
                : own;
        }

        public static bool Fits(Object candidate, string typeName)
        {
            // Natively, a ScriptableObject is a MonoBehaviour.
            if (typeName == "MonoBehaviour" && candidate is ScriptableObject)
                return true;
            for (Type? type = candidate.GetType(); type != null; type = type.BaseType)
                if (type.Name == typeName)
                    return true;
            return false;
        }
    }
}
