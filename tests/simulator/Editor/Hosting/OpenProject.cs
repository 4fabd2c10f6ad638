#nullable enable
using UnityEditor;
using UnityEditor.SceneManagement;

namespace Simulator;

static class OpenProject
{
    /// <summary>Scene files are not read: every start opens what NewProject's scene holds.</summary>
    public static void Start()
    {
        AssetFiles.Import();
        var scene = EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects).Data;
        scene.Path = "Assets/Scenes/SampleScene.unity";
        scene.Name = "SampleScene";
    }
}
