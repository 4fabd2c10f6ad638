use serde_json::json;
use std::fs;
use unitymcp_tests::*;

/// Each guide's name and text, as a client reads them.
pub fn guides(client: &mut Client) -> Vec<(String, String)> {
    let listed = client.request("resources/list", json!({}))["result"]["resources"].take();
    let read = |resource: &serde_json::Value| {
        let reply = client.request("resources/read", json!({"uri": resource["uri"]}));
        (resource["name"].as_str().unwrap().into(), reply["result"]["contents"][0]["text"].as_str().unwrap().into())
    };
    listed.as_array().unwrap().iter().map(read).collect()
}

/// A snippet is fenced as `csharp`, and a project's script as `cs`.
pub fn fenced<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = text.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// The objects and assets that the recipes name. Door has an Animator already.
const STAGE: &str = r#"
    new GameObject("Door", typeof(Animator));
    GameObject.CreatePrimitive(PrimitiveType.Cube).transform.SetParent(new GameObject("Level").transform);
    foreach (string name in new[] { "Brick", "Glass", "Night Sky" })
        AssetDatabase.CreateAsset(new Material(Shader.Find("Standard")), $"Assets/{name}.mat");
    foreach (string name in new[] { "Closed", "Open" })
        AssetDatabase.CreateAsset(new AnimationClip(), $"Assets/{name}.anim");
    var crate = new GameObject("Crate");
    PrefabUtility.InstantiatePrefab(PrefabUtility.SaveAsPrefabAsset(crate, "Assets/Crate.prefab"));
    Object.DestroyImmediate(crate);
    var button = new GameObject("Button", typeof(RectTransform), typeof(UnityEngine.UI.Button));
    button.transform.SetParent(new GameObject("Menu").transform);
    new GameObject("Smoke", typeof(ParticleSystem));
    var avatar = new GameObject("Avatar").AddComponent<VRC.SDK3.Avatars.Components.VRCAvatarDescriptor>();
    avatar.baseAnimationLayers = new VRC.SDK3.Avatars.Components.VRCAvatarDescriptor.CustomAnimLayer[1];
    avatar.baseAnimationLayers[0].type = VRC.SDK3.Avatars.Components.VRCAvatarDescriptor.AnimLayerType.FX;
    avatar.baseAnimationLayers[0].animatorController = new UnityEditor.Animations.AnimatorController();
    AssetDatabase.CreateAsset(avatar.baseAnimationLayers[0].animatorController, "Assets/FX.controller");
    new GameObject("Head").transform.SetParent(avatar.transform);
    new GameObject("Hair").transform.SetParent(GameObject.Find("Head").transform);"#;

/// The packages that the recipes need.
const MANIFEST: &str = r#"{"dependencies": {"com.unity.ugui": "1.0.0", "com.unity.inputsystem": "1.11.2",
    "com.unity.ai.navigation": "1.1.7", "com.unity.test-framework": "1.4.6", "com.vrchat.avatars": "3.9.0"}}"#;

/// The files that a guide gives whole, each in a block under its path, as `write_files` takes them.
fn files(text: &str) -> Vec<serde_json::Value> {
    let parts: Vec<&str> = text.split("```").collect();
    let file = |pair: &[&str]| {
        let path = pair[0].strip_suffix("`:\n\n")?.rsplit_once("\n`")?.1;
        Some(json!({"path": path, "content": pair.get(1)?.split_once('\n')?.1}))
    };
    parts.chunks(2).filter_map(file).collect()
}

/// The recipes that reach an API which the simulator only declares. They compile, and run as far as that.
const ONLY_COMPILED: &[&str] = &[
    "Find the property names that a clip can animate",
    "Create a looping animation clip",
    "Create an Animator controller with states and transitions",
    "Import a texture as a normal map",
    "Limit texture size and compression for Android, in bulk",
    "Give a model (FBX) colliders, lightmap UVs and a scale",
    "Stream a long audio clip",
    "Create an Input Actions asset with bindings",
    "Add a light with shadows",
    "Mark objects static for baking",
    "Bake lightmaps",
    "Create a material for the project's render pipeline",
    "Make a Standard material transparent",
    "Find pink materials and shader errors",
    "Bake a NavMesh",
    "Check that a NavMesh path exists",
    "Create a particle effect with a burst",
    "Fade particles out over their lifetime",
    "Preview particles for a screenshot",
    "List an instance's overrides",
    "Unpack a prefab instance",
    "Count draw calls, triangles and garbage per frame",
    "Find every ScriptableObject of a type",
    "Create a canvas with a button",
    "Wire a button's onClick so that it is saved",
    "Show UXML in a scene with a UIDocument and PanelSettings",
    "Avatar toggle, step 1: the clips and the FX layer",
    "Get an avatar's performance rank",
];

#[test]
fn every_recipe_succeeds_on_each_unity_version_or_reaches_what_is_not_simulated() {
    for version in UNITY_VERSIONS {
        let rig = &mut Rig::with(|launch| launch.version(version).file("Packages/manifest.json", MANIFEST));
        let client = &mut rig.client;
        let guides = guides(client);
        let files: Vec<_> = guides.iter().flat_map(|(_, text)| files(text)).collect();
        client.ok("write_files", json!({"files": files, "timeoutMs": 300_000}));
        for mode in ["EditMode", "PlayMode"] {
            assert_eq!(client.ok("run_tests", json!({"mode": mode, "timeoutMs": 300_000}))["passed"], 1, "{mode}");
        }
        client.run(STAGE);
        let (mut succeeded, mut only_compiled, mut faults) = (0, Vec::new(), Vec::new());
        for section in guides.iter().flat_map(|(_, text)| text.split("\n## ")) {
            let heading = section.lines().next().unwrap();
            for code in fenced(section, "csharp") {
                // Some recipes need a saved scene, and a new define symbol must be followed by a compile.
                client.run("EditorSceneManager.SaveScene(SceneManager.GetActiveScene());");
                client.ok("compile", json!({"timeoutMs": 300_000}));
                let reply = client.call("execute_editor_command", json!({"code": code, "timeoutMs": 300_000}));
                match reply["error"].as_str() {
                    None => succeeded += 1,
                    Some(error) if error.contains("NotSimulatedException") => only_compiled.push(heading),
                    Some(_) => faults.push(format!("{heading}: {reply}")),
                }
            }
        }
        if only_compiled != ONLY_COMPILED {
            faults.push(format!("ONLY_COMPILED should be {only_compiled:#?}"));
        }
        assert!(faults.is_empty(), "Unity {version}:\n{}", faults.join("\n\n"));
        assert!(succeeded + only_compiled.len() >= 30, "{succeeded} recipes succeeded");
    }
}

#[test]
fn a_snippet_builds_a_player_before_and_after_an_await_on_each_version() {
    let code = r#"
        string Build(string name) => BuildPipeline.BuildPlayer(new BuildPlayerOptions {
            scenes = new[] { "Assets/Scenes/SampleScene.unity" },
            target = EditorUserBuildSettings.activeBuildTarget,
            locationPathName = "Builds/" + name,
        }).summary.result.ToString();
        var results = new List<string> { Build("at once") };
        await Task.Delay(1);
        results.Add(Build("after a delay"));
        await Task.Yield();
        results.Add(Build("after a yield"));
        await Task.Run(() => { });
        results.Add(Build("after a thread"));
        return results;"#;
    for version in UNITY_VERSIONS {
        let rig = &mut Rig::with(|launch| launch.version(version));
        assert_eq!(rig.client.run(code), json!(vec!["Succeeded"; 4]), "Unity {version}");
        // A player's scripts raise the Editor's compile events, and are nothing to wait for.
        assert_eq!(rig.client.ok("compile", json!({}))["scripts"], "unchanged");
    }
}

#[test]
fn a_question_finds_its_section_and_each_section_is_short() {
    let sandbox = Sandbox::default();
    let client = &mut sandbox.client();
    for (name, text) in guides(client) {
        for section in text.split("\n## ").skip(1) {
            assert!(section.chars().count() <= 1500, "too long for a search result, in {name}: {section}");
        }
    }
    for (query, answer) in [
        ("bake lightmaps", "BakeAsync"),
        ("transparent material", "_ALPHABLEND_ON"),
        ("prefab variant", "SaveAsPrefabAsset"),
        ("button onClick", "AddBoolPersistentListener"),
        ("synced variables", "RequestSerialization"),
        ("UdonSharp door", "add_udon_behaviour"),
        ("Udon door interact synced", "RequestSerialization"),
        ("VRChat pickup", "VRC Object Sync"),
        ("Basis spawn point", "SpawnPoint"),
        ("add layer", "add_layer"),
        ("test asmdef", "UNITY_INCLUDE_TESTS"),
        ("how to create ScriptableObjects", "CreateInstance"),
        ("UI Toolkit button", "rootVisualElement"),
        ("input actions", "AddActionMap"),
        ("bake navmesh", "BuildNavMesh"),
        ("particles burst", "SetBursts"),
        ("avatar toggle", "ControlType.Toggle"),
        ("physbones", "VRCPhysBoneCollider"),
        ("performance rank", "CalculatePerformanceStats"),
    ] {
        let reply = client.call("search_api", json!({ "query": query }));
        assert!(reply["guides"].to_string().contains(answer), "{query}: {reply}");
    }
}

#[test]
fn the_editor_state_names_each_sdk_and_guides_that_exist() {
    let rig = &mut Rig::with(|launch| {
        launch
            .file("Packages/manifest.json", r#"{"dependencies": {"com.vrchat.worlds": "3.10.4"}}"#)
            .file("Packages/avatars/package.json", r#"{"name": "com.vrchat.avatars", "version": "3.9.0"}"#)
            .file("Packages/com.basis.sdk/package.json", r#"{"name": "com.basis.sdk", "version": "0.0.1"}"#)
    });
    let sdks = rig.client.ok("get_editor_state", json!({}))["sdks"].take();
    let mut found: Vec<_> =
        sdks.as_array().unwrap().iter().map(|sdk| format!("{} {}", sdk["name"], sdk["version"])).collect();
    found.sort();
    assert_eq!(found, [r#""Basis" "0.0.1""#, r#""VRChat Avatars" "3.9.0""#, r#""VRChat Worlds" "3.10.4""#]);
    for uri in each(&sdks, "guides").iter().flat_map(|guides| guides.as_array().unwrap()) {
        assert!(rig.client.request("resources/read", json!({ "uri": uri }))["result"].is_object(), "{uri}");
    }
}

#[test]
fn the_skills_commands_run_and_its_table_names_real_tools_and_arguments() {
    let skill = fs::read_to_string(repository().join("skills/unity-mcp/SKILL.md")).unwrap();
    let rig = &mut Rig::start();
    let path = format!("{}:{}", bridge_binary().parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = rig.sandbox.command("bash");
    let ran = shell.args(["-ec", fenced(&skill, "sh")[0]]).env("PATH", path).current_dir(&rig.editor.project).output();
    assert!(ran.as_ref().unwrap().status.success(), "{ran:?}");
    assert_eq!(rig.client.run(r#"GameObject.Find("Cube") != null"#), true);

    let tools = rig.client.tools();
    let table = skill.split("| To | Tool | Arguments |").nth(1).unwrap().split("\n\n").next().unwrap();
    for row in table.lines().skip(2) {
        let mut names = row.split('`').skip(1).step_by(2);
        let name = names.next().unwrap();
        let tool = tools.as_array().unwrap().iter().find(|tool| tool["name"] == name).expect(name);
        names.for_each(|argument| assert!(tool["inputSchema"]["properties"][argument].is_object(), "{row}"));
    }
}
