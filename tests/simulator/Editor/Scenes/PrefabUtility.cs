namespace UnityEditor;

public enum InteractionMode
{
    AutomatedAction,
    UserAction,
}

// The argument checks are from Editor/Mono/Prefabs/PrefabUtility.cs. There are no variants, a nested prefab only knows
// its source, and a change to an asset does not reach its instances.
// The rest is assumed. Self-check: AssetChecks.Prefabs
public sealed partial class PrefabUtility
{
    public static bool IsPartOfPrefabInstance(Object componentOrGameObject) =>
        Store.Live(componentOrGameObject).prefabSource != null;

    public static bool IsOutermostPrefabInstanceRoot(GameObject gameObject) =>
        GetOutermostPrefabInstanceRoot(gameObject) == gameObject;

    public static bool IsPartOfImmutablePrefab(Object componentOrGameObject) =>
        GetPrefabAssetPathOfNearestInstanceRoot(componentOrGameObject).EndsWith(".fbx");

    public static void RecordPrefabInstancePropertyModifications(Object targetObject) =>
        Store.Live(targetObject).RecordOverrides();

    public static Object InstantiatePrefab(Object assetComponentOrGameObject) =>
        InstantiatePrefab(assetComponentOrGameObject, (Transform)null);

    public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath) =>
        Save(instanceRoot, assetPath, connect: false);

    public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath, out bool success)
    {
        var asset = SaveAsPrefabAsset(instanceRoot, assetPath);
        success = asset != null;
        return asset;
    }

    public static TObject GetCorrespondingObjectFromSource<TObject>(TObject componentOrGameObject)
        where TObject : Object => (TObject)componentOrGameObject.prefabSource;

    public static TObject GetCorrespondingObjectFromSourceAtPath<TObject>(
        TObject componentOrGameObject,
        string assetPath
    )
        where TObject : Object
    {
        Object at = componentOrGameObject;
        while (at != null && at.sourceFile != assetPath)
            at = at.prefabSource;
        return at == null ? null : (TObject)at;
    }

    public static string GetPrefabAssetPathOfNearestInstanceRoot(Object instanceComponentOrGameObject) =>
        AssetDatabase.GetAssetPath(instanceComponentOrGameObject.prefabSource);

    public static GameObject GetOutermostPrefabInstanceRoot(Object componentOrGameObject)
    {
        if (!IsPartOfPrefabInstance(componentOrGameObject))
            return null;
        var at = componentOrGameObject.Owner.transform;
        while (((Transform)at.prefabSource).parent != null)
            at = at.parent;
        return at.gameObject;
    }

    /// <summary>Null for anything but a prefab asset.</summary>
    public static Object InstantiatePrefab(Object assetComponentOrGameObject, Transform parent)
    {
        if (
            !EditorUtility.IsPersistent(assetComponentOrGameObject)
            || assetComponentOrGameObject is not GameObject asset
        )
            return null;
        var instance = Object.Instantiate(asset, parent);
        instance.name = asset.name;
        Link(instance, asset);
        return instance;
    }

    public static GameObject SaveAsPrefabAssetAndConnect(
        GameObject instanceRoot,
        string assetPath,
        InteractionMode action,
        out bool success
    )
    {
        var mayGoOn = action == InteractionMode.AutomatedAction || Dialog.Show();
        var asset = mayGoOn ? Save(instanceRoot, assetPath, connect: true) : null;
        success = asset != null;
        return asset;
    }

    /// <summary>The root's name and pose stay the instance's own.</summary>
    public static void ApplyPrefabInstance(GameObject instanceRoot, InteractionMode action)
    {
        if (action == InteractionMode.UserAction && !Dialog.Show())
            return;
        var parts = instanceRoot.WithParts();
        if (parts.Any(part => part.prefabSource == null))
            throw new NotSimulatedException("Applying added objects and components");
        var toAsset = new Restore(link =>
            Store.Find(link.Id) is { } target
                ? EditorUtility.IsPersistent(target)
                    ? target
                    : parts.Contains(target)
                        ? target.prefabSource
                        : null
                : null
        );
        foreach (var part in parts.Where(part => part != instanceRoot && part != instanceRoot.transform))
            toAsset.Fields(part.prefabSource, Codec.Decode(part.recordedValues));
    }

    /// <summary>A snapshot in which each part of an instance has only the values that were recorded.</summary>
    internal static Record AsSaved(List<Object> parts)
    {
        var snapshot = Store.Snapshot(parts);
        foreach (var part in parts.Where(part => part.prefabSource != null))
        foreach (var value in Codec.Decode(part.recordedValues))
            ((Record)snapshot[part.id.ToString()])[value.Key] = value.Value;
        return snapshot;
    }

    /// <summary>
    /// It replaces a prefab that is there, and the asset loses its references to scene objects, both without a word.
    /// </summary>
    static GameObject Save(GameObject root, string path, bool connect)
    {
        if (!path.EndsWith(".prefab") || !Directory.Exists(Path.GetDirectoryName(path)))
            throw new ArgumentException($"{path} is no place for a prefab.");
        if (IsPartOfPrefabInstance(root) && !IsOutermostPrefabInstanceRoot(root))
            throw new ArgumentException("A part of an instance cannot be saved as a prefab.");
        var originals = root.WithParts();
        var nested = new HashSet<Object>(originals.Where(part => GetOutermostPrefabInstanceRoot(part) != root));
        if (nested.Any(part => GetCorrespondingObjectFromSourceAtPath(part, path) != null))
            throw new ArgumentException("A prefab cannot hold itself.");
        if (originals.Any(part => part is MissingScript))
        {
            Debug.LogError("A prefab with a missing script cannot be saved.", root);
            return null;
        }
        if (root.loadedFrom?.sourceFile == path)
            return SaveContents(root, path);
        AssetDatabase.WriteStandIn(path, originals.OfType<GameObject>());
        var asset = Object.Instantiate(root);
        (asset.name, asset.Place) = (Path.GetFileNameWithoutExtension(path), Place.LastIn(null, 0));
        var parts = asset.WithParts();
        foreach (var (part, original) in parts.Zip(originals, (part, original) => (part, original)))
            (part.sourceFile, part.prefabSource) = (path, nested.Contains(original) ? original.prefabSource : null);
        foreach (var part in parts)
            new Restore(link => EditorUtility.IsPersistent(Store.Find(link.Id)) ? Store.Find(link.Id) : null).Fields(
                part,
                Capture.Values(part)
            );
        if (connect)
            Link(root, asset);
        return asset;
    }

    static void Link(GameObject instance, GameObject asset)
    {
        foreach (var (part, source) in instance.WithParts().Zip(asset.WithParts(), (part, source) => (part, source)))
        {
            part.prefabSource = source;
            part.RecordOverrides();
        }
    }
}
