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
    /// What the names in one list of operations mean, including the things that the list has made so far.
    /// </summary>
    sealed class EditTargets
    {
        readonly Dictionary<string, Object> labelled = new Dictionary<string, Object>();
        readonly Dictionary<string, Object> assets = new Dictionary<string, Object>();
        readonly HashSet<Object> unwritten = new HashSet<Object>();

        public ObjectFinder Finder { get; private set; } = new ObjectFinder();

        public List<AdaptedEdits> Adapted { get; } = ComponentAdapter.All.ConvertAll(adapter => adapter.BeginEdits());

        /// <summary>Null for an ordinary type.</summary>
        public AdaptedEdits? AdapterOf(Type type) => Adapted.Find(edits => edits.Adapts(type));

        /// <summary>Such a setter can change assets, and objects in any scene that no field leads to.</summary>
        public bool HasRunProjectsSetter { get; set; }

        /// <summary>After a step that may have changed anything.</summary>
        public void Forget()
        {
            Finder = new ObjectFinder(PrefabContents.Loaded?.Root);
            assets.Clear();
            unwritten.Clear();
        }

        public void Label(string? label, Object target)
        {
            if (label != null)
                labelled[label.TrimStart('$')] = target;
        }

        /// <summary>An asset that gets its file when the list succeeds.</summary>
        public void Promise(string path, Object asset)
        {
            assets[path] = asset;
            unwritten.Add(asset);
        }

        public bool IsAsset(Object target) => unwritten.Contains(target) || EditorUtility.IsPersistent(target);

        /// <summary>
        /// A $label, an id, an asset's path (with #name for a sub-asset, or /path for an object in a prefab) or GUID,
        /// or an object's name or path.
        /// </summary>
        public Object Any(string text, bool includeInactive = true)
        {
            Object found = Find(text, includeInactive);
            return PrefabContents.Loaded?.TwinOf(found) ?? found;
        }

        /// <summary>The object or component of a prefab or model asset that the text means, or else null.</summary>
        public Object? PartOfAsset(string text)
        {
            // Most targets are names, and a long list should not look each up twice.
            bool mayBeOne =
                text[0] == '$' || AssetPaths.LooksLikeOne(text) || IsGuid(text) || ObjectIds.Find(text) != null;
            return mayBeOne && Any(text) is (GameObject or Component) and var found && IsAsset(found) ? found : null;
        }

        Object Find(string text, bool includeInactive)
        {
            if (text.StartsWith("$", StringComparison.Ordinal))
            {
                if (!labelled.TryGetValue(text.Substring(1), out Object made))
                    return Finder.Has(text)
                        ? Finder.One(text)
                        : throw new McpRefusal(
                            "No earlier operation has `as` "
                                + $"{text.Substring(1)}."
                                + NearestNames.Hint(text, labelled.Keys.Select(label => "$" + label))
                        );
                return made != null ? made : throw new McpRefusal($"{text} has been deleted.");
            }
            if (Finder.Identified(text) is { } identified)
                return identified;
            if (IsGuid(text))
                return AssetDatabase.GUIDToAssetPath(text) is { Length: > 0 } path
                    ? Asset(path)
                    : throw new McpRefusal($"No asset has the GUID {text}.");
            return
                AssetPaths.LooksLikeOne(text)
                && text.Contains('.')
                && (assets.ContainsKey(text) || AssetPaths.Exists(text) || !Finder.Has(text))
                ? Asset(text.Replace('\\', '/'))
                : Finder.One(text, includeInactive);
        }

        public GameObject SceneObject(string text)
        {
            Object found = Any(text);
            if (IsAsset(found))
                throw new McpRefusal(
                    $"`{text}` is an asset, and an object in a scene is needed. edit_scene's `create` with `prefab` "
                        + "makes an instance, and its `set` and `add_component` change a prefab itself."
                );
            return found as GameObject
                ?? throw new McpRefusal(
                    $"`{text}` is a {found.GetType().Name}, and a GameObject is needed. Use its object's "
                        + "name, path or id."
                );
        }

        /// <summary>
        /// A bare name means the file that the `material` operation makes of that name, or else Unity's own.
        /// </summary>
        public Material Material(string text)
        {
            bool isBareName =
                !text.StartsWith("$", StringComparison.Ordinal)
                && !AssetPaths.LooksLikeOne(text)
                && !IsGuid(text)
                && ObjectIds.Find(text) == null;
            if (isBareName && !IsMaterialFile(text) && BuiltInAssets.Find(text, nameof(Material)) is Material builtIn)
                return builtIn;
            return (isBareName ? Asset(AssetPaths.OfMaterial(text)) : Any(text)) as Material
                ?? throw new McpRefusal($"`{text}` is not a material. Give a .mat file's path, or a $label.");
        }

        /// <summary>The one component of that type on the object, or null if there is none.</summary>
        public static Component? ComponentOf(GameObject owner, string typeName)
        {
            Component[] found = SceneNames
                .ComponentTypes(typeName)
                .SelectMany(owner.GetComponents)
                .Where(component => component != null)
                .Distinct()
                .ToArray();
            return found.Length <= 1
                ? found.FirstOrDefault()
                : throw new McpRefusal(
                    $"{owner.name} has {found.Length} {typeName} components. Use one's id as `target`: "
                        + $"{string.Join(", ", found.Select(PrefabContents.LastingId))}."
                );
        }

        public static Component Existing(GameObject owner, string typeName) =>
            ComponentOf(owner, typeName)
            ?? throw new McpRefusal($"{owner.name} has no {typeName}. It has: {ComponentNames(owner)}.");

        public static string ComponentNames(GameObject owner) =>
            string.Join(
                ", ",
                owner
                    .GetComponents<Component>()
                    .Take(20)
                    .Select(found => found == null ? "(missing script)" : found.GetType().Name)
            );

        bool IsMaterialFile(string name) =>
            AssetPaths.OfMaterial(name) is var path
            && (assets.ContainsKey(path) || AssetDatabase.LoadMainAssetAtPath(path) != null);

        static bool IsGuid(string text) => text.Length == 32 && text.All(Uri.IsHexDigit);

        /// <summary>A path from the root comes before one that starts deeper.</summary>
        static GameObject ObjectIn(GameObject prefab, string path)
        {
            var finder = new ObjectFinder(prefab);
            string fromRoot = $"/{ObjectPaths.Escape(prefab.name)}/{path}";
            return finder.One(finder.Has(fromRoot) ? fromRoot : path);
        }

        Object Asset(string text)
        {
            if (assets.TryGetValue(text, out Object known) && known != null)
                return known;
            Object? asset = AssetDatabase.LoadMainAssetAtPath(text);
            int end = text.IndexOf(".prefab/", StringComparison.OrdinalIgnoreCase) + ".prefab".Length;
            if (asset == null && end >= ".prefab".Length && Asset(text.Substring(0, end)) is GameObject prefab)
                asset = ObjectIn(prefab, text.Substring(end + 1));
            int mark = text.LastIndexOf('#');
            if (asset == null && mark > 0)
            {
                Object[] parts = AssetDatabase.LoadAllAssetRepresentationsAtPath(text.Substring(0, mark)),
                    named = Array.FindAll(parts, part => part.name == text.Substring(mark + 1));
                if (named.Length > 1)
                    throw new McpRefusal(
                        $"`{text}` is several things. Use an id: "
                            + string.Join(", ", named.Select(part => $"{ObjectIds.Of(part)} ({part.GetType().Name})"))
                            + "."
                    );
                if (named.Length == 0 && parts.Length > 0)
                    throw new McpRefusal(
                        $"There is no `{text}`. That file holds: "
                            + $"{string.Join(", ", parts.Take(20).Select(part => part.name))}."
                    );
                asset = named.FirstOrDefault();
            }
            return assets[text] = asset != null ? asset : throw AssetPaths.NotFound(text);
        }
    }
}
