#nullable enable
using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace UnityMCP.Features.Edit
{
    using UnityMCP.Core;
    using UnityMCP.Host;
    using UnityMCP.Objects;
    using static UnityMCP.Host.SelfCheck;

    /// <summary>What Unity does with files. Each check works in a folder of its own under Assets.</summary>
    static class AssetChecks
    {
        [SelfCheck(
            "Assets: a new asset gets a file and a GUID, keeps its values through Undo, and is saved on request"
        )]
        static void Files() =>
            WithScratch(
                (root, folder) =>
                {
                    string path = folder + "/Data.asset";
                    Scratch.Edit(
                        new SceneOperation
                        {
                            op = SceneVerb.create_asset,
                            type = typeof(SelfTestAsset).FullName,
                            path = path,
                            properties = new Fields { ["number"] = 2L },
                        },
                        new SceneOperation { op = SceneVerb.create, parent = ObjectIds.Of(root.gameObject) }
                    );
                    Undo.PerformUndo();
                    SelfTestAsset asset = AssetDatabase.LoadAssetAtPath<SelfTestAsset>(path);
                    Require(asset != null && asset.number == 2, "The asset is gone, or has lost its value.");
                    Undo.PerformRedo();
                    Require(
                        AssetDatabase.GUIDToAssetPath(AssetDatabase.AssetPathToGUID(path)) == path,
                        "It has no GUID."
                    );
                    Require(
                        AssetDatabase.GenerateUniqueAssetPath(path) == folder + "/Data 1.asset",
                        "Names are numbered in another way."
                    );
                    EditorUtility.SetDirty(asset);
                    EditedAssets.Save(asset!);
                }
            );

        [SelfCheck("Assets: a class has the script file of its name")]
        static void Scripts()
        {
            SelfTestAsset probe = ScriptableObject.CreateInstance<SelfTestAsset>();
            string path = AssetDatabase.GetAssetPath(MonoScript.FromScriptableObject(probe));
            Object.DestroyImmediate(probe);
            Require(
                Path.GetFileName(path) == "SelfTestAsset.cs" && AssetPaths.Exists(path),
                $"Its script is `{path}`."
            );
            Require(MonoImporter.GetAllRuntimeMonoScripts().All(EditorUtility.IsPersistent), "A script has no file.");
        }

        [SelfCheck("Assets: an instance keeps its prefab when duplicated or nested, and is applied and reverted")]
        static void Prefabs() =>
            WithScratch(
                (root, folder) =>
                {
                    string path = folder + "/Lamp.prefab";
                    Light lamp = Scratch.Child(root, "Lamp", typeof(Light)).GetComponent<Light>();
                    string id = ObjectIds.Of(lamp.gameObject);
                    SceneOperation Range(long range) =>
                        new SceneOperation
                        {
                            op = SceneVerb.set,
                            target = ObjectIds.Of(lamp),
                            properties = new Fields { ["range"] = range },
                        };
                    Scratch.Edit(
                        new SceneOperation
                        {
                            op = SceneVerb.save_prefab,
                            target = id,
                            path = path,
                        },
                        Range(3),
                        new SceneOperation { op = SceneVerb.apply_overrides, target = id },
                        Range(4),
                        new SceneOperation { op = SceneVerb.duplicate, target = id }
                    );
                    Scratch.Edit(new SceneOperation { op = SceneVerb.revert_overrides, target = ObjectIds.Of(lamp) });
                    Require(lamp.range == 3, $"Reverting gave {lamp.range} in place of the 3 that was applied.");
                    Undo.PerformUndo();
                    Require(lamp.range == 4, "Undo did not bring the override back.");
                    Undo.PerformRedo();
                    Require(PrefabUtility.IsPartOfPrefabInstance(root.GetChild(1)), "The duplicate has no prefab.");
                    Transform nested = PrefabUtility
                        .SaveAsPrefabAsset(root.gameObject, folder + "/Street.prefab")
                        .transform.GetChild(0);
                    Require(
                        PrefabUtility.GetCorrespondingObjectFromSourceAtPath(nested, path) != null,
                        "A nested prefab cannot be traced to its file."
                    );
                }
            );

        [SelfCheck("Assets: a prefab is changed by its path, and what referred to its parts still does")]
        static void PrefabFiles() =>
            WithScratch(
                (root, folder) =>
                {
                    string path = folder + "/Lamp.prefab";
                    Scratch.Child(root, "Bulb", typeof(Light));
                    Light Bulb() => AssetDatabase.LoadAssetAtPath<GameObject>(path).GetComponentInChildren<Light>(true);
                    PrefabUtility.SaveAsPrefabAsset(root.gameObject, path);
                    string id = ObjectIds.Of(Bulb());
                    int unsaved = OpenScenes.Listed().Count(scene => scene.isDirty);
                    Scratch.Edit(
                        new SceneOperation
                        {
                            op = SceneVerb.create,
                            parent = path,
                            name = "Shade",
                        },
                        new SceneOperation
                        {
                            op = SceneVerb.set,
                            target = id,
                            properties = new Fields { ["range"] = 3L },
                        }
                    );
                    Require(
                        Bulb().range == 3 && Bulb().transform.parent.childCount == 2,
                        "The changes were not saved."
                    );
                    Require(ObjectIds.Of(Bulb()) == id, "Its parts have new ids.");
                    Require(OpenScenes.Listed().Count(scene => scene.isDirty) == unsaved, "A scene became unsaved.");
                }
            );

        [SelfCheck("Assets: a scene that is saved and closed opens again with its objects")]
        static void SceneFiles() =>
            WithScratchScene(
                (scene, path) =>
                {
                    Require(SceneManager.GetActiveScene() == scene, "A new scene does not become the active one.");
                    _ = new GameObject(Scratch.Name);
                    EditorSceneManager.MarkSceneDirty(scene);
                    Require(EditorSceneManager.SaveScene(scene, path) && !scene.isDirty, "It was not saved.");
                    EditorSceneManager.CloseScene(scene, removeScene: true);
                    scene = EditorSceneManager.OpenScene(path, OpenSceneMode.Additive);
                    Require(scene.rootCount == 1, $"It opened with {scene.rootCount} objects.");
                }
            );

        [SelfCheck("Assets: an open scene whose file is replaced is noticed, and can be reloaded")]
        static void ChangedScene() =>
            WithScratchScene(
                (scene, path) =>
                {
                    EditorSceneManager.SaveScene(scene, path);
                    byte[] empty = File.ReadAllBytes(path);
                    _ = new GameObject(Scratch.Name);
                    EditorSceneManager.SaveScene(scene, path);
                    Require(!OpenSceneFiles.Changed().Contains(path), "Unity's own save is taken for a change.");
                    File.WriteAllBytes(path, empty);
                    Require(OpenSceneFiles.Changed().Contains(path), "The change was not noticed.");
                    AssetDatabase.ImportAsset(path);
                    Require(ChangedScenes.Reload(scene), "It could not be reloaded.");
                    scene = SceneManager.GetSceneByPath(path);
                    Require(scene.isLoaded && scene.rootCount == 0, "It is not what its file holds.");
                }
            );

        static void WithScratchScene(Action<Scene, string> check)
        {
            if (OpenPrefab.Stage != null || OpenScenes.Managed().Any(open => open.path == ""))
                throw Skip("A prefab or an untitled scene is open.");
            Scene users = SceneManager.GetActiveScene();
            ScratchFolder.Use(folder =>
            {
                string path = folder + "/Scratch.unity";
                Scene scene = EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Additive);
                try
                {
                    check(scene, path);
                }
                finally
                {
                    SceneManager.SetActiveScene(users);
                    // A scene that was opened again may have a new handle.
                    Scene saved = SceneManager.GetSceneByPath(path);
                    EditorSceneManager.CloseScene(saved.IsValid() ? saved : scene, removeScene: true);
                }
            });
        }

        static void WithScratch(Action<Transform, string> check) =>
            ScratchFolder.Use(folder => Scratch.InScene(root => check(root, folder)));
    }
}
