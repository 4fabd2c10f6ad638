using UnityEditor.SceneManagement;

namespace UnityEditor;

// The argument checks and the preview scene are from Editor/Mono/Prefabs/PrefabUtility.cs. That saving the contents
// keeps the ids of the asset's parts is assumed. Self-check: AssetChecks.PrefabFiles
public sealed partial class PrefabUtility
{
    public static GameObject LoadPrefabContents(string assetPath)
    {
        if (!File.Exists(assetPath) || Path.GetExtension(assetPath) != ".prefab")
            throw new ArgumentException($"{assetPath} is no prefab file.");
        var asset = AssetDatabase.LoadAssetAtPath<GameObject>(assetPath);
        var root = Object.Instantiate(asset);
        root.name = asset.name;
        UnityEngine.SceneManagement.SceneManager.MoveGameObjectToScene(root, EditorSceneManager.NewPreviewScene());
        foreach (var (part, source) in root.WithParts().Zip(asset.WithParts(), (part, source) => (part, source)))
            (part.loadedFrom, part.prefabSource) = (source, source.prefabSource);
        return root;
    }

    public static void UnloadPrefabContents(GameObject contentsRoot)
    {
        if (!EditorSceneManager.IsPreviewScene(contentsRoot.scene))
            throw new ArgumentException("That is not part of a prefab's contents.");
        EditorSceneManager.ClosePreviewScene(contentsRoot.scene);
    }

    static GameObject SaveContents(GameObject root, string path)
    {
        var parts = root.WithParts();
        var surviving = Store.Snapshot(parts.Select(part => part.loadedFrom).Where(source => source != null));
        AssetDatabase.WriteStandIn(path, parts.OfType<GameObject>());
        Store.Revive(surviving);
        foreach (var part in parts)
            part.loadedFrom ??= Store.Add(Store.Construct(part.GetType()));
        var toAsset = new Restore(link =>
            Store.Find(link.Id) is { } target && EditorUtility.IsPersistent(target)
                ? target
                : parts.Find(part => part.id == link.Id)?.loadedFrom
        );
        foreach (var part in parts)
        {
            toAsset.Fields(part.loadedFrom, Capture.Serialized(part));
            (part.loadedFrom.sourceFile, part.loadedFrom.prefabSource) = (path, part.prefabSource);
        }
        var asset = (GameObject)root.loadedFrom;
        asset.Place = Place.LastIn(null, 0);
        return asset;
    }
}
