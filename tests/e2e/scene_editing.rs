//! edit_scene.

use serde_json::{Value, json};
use unitymcp_tests::*;

const SCRIPTS: &str = r#"using System; using System.Collections.Generic; using UnityEngine;
public class Door : MonoBehaviour {
    public enum Mode { Shut, Open, SwingFree, Locked }
    [Flags] public enum Sides { Front = 1, Back = 2, Top = 4 }
    [Serializable] public class Wave { public int count; public Vector2 size; public GameObject enemy; }
    [Serializable] public abstract class Effect { }
    [Serializable] public class Fade : Effect { public float seconds; }
    [Serializable] public class Shake : Effect { public int times; }
    public Mode mode; public Sides sides; public byte small = 7; public long big; public double exact; public string label = "old"; public char letter;
    public Color tint; public Quaternion turn; public Bounds area; public Vector3Int cell; public Rect frame; public LayerMask mask;
    public List<Wave> waves; public Rigidbody body; public Collider zone; public Material look; public Transform[] stops;
    [SerializeField] float _openSpeed; [field: SerializeField] public int Lives { get; set; }
    [SerializeReference] public Effect effect;
    public int clamped; void OnValidate() { clamped = Math.Min(clamped, 10); }
}
[RequireComponent(typeof(Rigidbody))] public class Engine : MonoBehaviour { }"#;

/// Everything that a scene file would hold, with the selection and the assets.
const SNAPSHOT: &str = r#"var text = new StringBuilder();
    foreach (var part in SceneManager.GetActiveScene().GetRootGameObjects().SelectMany(root => root.GetComponentsInChildren<Transform>(true)))
        foreach (var target in part.GetComponents<Component>().Prepend<Object>(part.gameObject))
            for (var property = new SerializedObject(target).GetIterator(); property.Next(true);)
                if (!property.hasChildren || property.propertyType == SerializedPropertyType.String) text.Append($"{property.propertyPath}={property.boxedValue} ");
    return text + string.Join(" ", Directory.GetFileSystemEntries("Assets", "*", SearchOption.AllDirectories).OrderBy(path => path))
        + $" {Selection.activeObject} {Resources.FindObjectsOfTypeAll<Material>().Count(material => !AssetDatabase.GetAssetPath(material).StartsWith("Resources"))}";"#;

fn rig() -> Rig {
    Rig::with(|launch| launch.file("Assets/Door.cs", SCRIPTS))
}

#[track_caller]
pub fn edit(client: &mut Client, operations: Value) -> Value {
    client.ok("edit_scene", json!({ "operations": operations }))
}

pub fn try_edit(client: &mut Client, operations: Value) -> Value {
    client.call("edit_scene", json!({ "operations": operations }))
}

pub fn is_dirty(client: &mut Client) -> Value {
    client.run("SceneManager.GetActiveScene().isDirty")
}

#[test]
fn a_level_is_built_saved_and_seen_in_two_calls() {
    for version in ["2022.3", "6000.5"] {
        let Rig { client, editor, .. } = &mut Rig::with(|launch| launch.version(version));
        let mut operations = vec![
            json!({"op": "material", "as": "stone", "name": "Stone", "properties": {"color": "#808080", "Smoothness": 0.25}}),
            json!({"op": "material", "path": "Assets/素材/Dark wood.mat", "properties": {"_Color": [0.5, 0.25, 0]}}),
            json!({"op": "create", "as": "level", "name": "Level"}),
            json!({"op": "create", "primitive": "Plane", "name": "Floor", "parent": "$level", "material": "$stone"}),
            json!({"op": "create", "primitive": "Cube", "name": "Crate", "material": "Assets/素材/Dark wood.mat", "component": "Rigidbody", "properties": {"mass": 5}}),
            json!({"op": "save_prefab", "target": "Crate", "path": "Assets/Prefabs/Crate.prefab", "as": "crate"}),
            json!({"op": "delete", "target": "Crate"}),
        ];
        operations.extend((0..4).map(|side| {
            json!({"op": "create", "primitive": "Cube", "name": format!("Wall {side}"), "parent": "Level", "rotation": [0, 90 * side, 0], "scale": [10, 3, 0.5], "material": "$stone"})
        }));
        operations.extend((0..10).map(|index| json!({"op": "create", "prefab": "$crate", "name": format!("Crate {index}"), "parent": "$level", "position": {"z": 0, "y": 0, "x": index}})));
        operations.push(json!({"op": "save_scene", "path": "Assets/Levels/One.unity"}));
        let done = edit(client, operations.into());
        assert_eq!(client.blocks("take_screenshot", json!({"target": "Level"}))["content"][1]["type"], "image");

        assert_eq!(
            (&done[0]["path"], &done[0]["properties"]["Smoothness"]),
            (&json!("Assets/Materials/Stone.mat"), &json!(0.25))
        );
        assert_eq!((&done[21]["scene"]["isDirty"], &done[21]["cannotBeUndone"]), (&json!(false), &json!(true)));
        assert!(
            editor.read("Assets/Levels/One.unity").contains("Crate 9")
                && !editor.read("Assets/素材/Dark wood.mat").is_empty()
        );
        // Only overrides that were recorded come back from the file.
        edit(client, json!([{"op": "new_scene"}, {"op": "open_scene", "path": "Assets/Levels/One.unity"}]));
        let last = client.ok("get_object_details", json!({"objectName": "Level/Crate 9"}));
        assert_eq!(
            (&last["transform"]["position"]["x"], &last["prefab"], &last["materials"][0]["name"]),
            (&json!(9), &json!("Assets/Prefabs/Crate.prefab"), &json!("Dark wood"))
        );
        assert_eq!(client.ok("find_objects", json!({"under": "Level"})).as_array().unwrap().len(), 15);
        assert_eq!(client.ok("get_logs", json!({})), json!([]));
    }
}

#[test]
fn every_kind_of_property_is_set_by_any_of_its_names_and_read_back() {
    let Rig { client, .. } = &mut rig();
    edit(
        client,
        json!([
            {"op": "create", "name": "Crate", "primitive": "Cube", "component": "BoxCollider", "properties": {"size": [1, 2, 3]}},
            {"op": "add_component", "target": "Crate", "component": "rigidbody"},
            {"op": "material", "name": "Red", "target": "Crate"},
            {"op": "create", "name": "Door", "component": "Door"},
        ]),
    );
    assert_eq!(client.run(r#"GameObject.Find("Crate").GetComponents<BoxCollider>().Single().size.z"#), 3);
    let mut set = |target: &str, component: &str, name: &str, value: &Value| {
        let properties = json!({ name: value }).to_string();
        edit(client, json!([{"op": "set", "target": target, "component": component, "properties": properties}]))[0]["properties"][name].take()
    };
    for (name, mass) in [("mass", 2), ("m_Mass", 3), ("Mass", 4)] {
        assert_eq!(set("Crate", "Rigidbody", name, &json!(mass)), mass);
    }
    for (target, component, name, value) in [
        ("Crate", "Rigidbody", "Is Kinematic", json!(true)),
        ("Crate", "MeshRenderer", "enabled", json!(false)),
        ("Crate", "Transform", "position.y", json!(4)),
        ("Main Camera", "Camera", "fieldOfView", json!(40)),
        ("Door", "Door", "openSpeed", json!(1.5)),
        ("Door", "Door", "Lives", json!(3)),
        ("Door", "Door", "big", json!("568105584918935294")),
        ("Door", "Door", "exact", json!(0.1)),
        ("Door", "Door", "label", json!("\"; 日本語")),
        ("Door", "Door", "letter", json!("x")),
        ("Door", "Door", "cell", json!({"x": 1, "y": 2, "z": 3})),
        ("Door", "Door", "frame", json!({"x": 1, "y": 2, "width": 3, "height": 4})),
        ("Door", "Door", "area", json!({"center": {"x": 1, "y": 0, "z": 0}, "size": {"x": 2, "y": 2, "z": 2}})),
        ("Door", "Door", "effect", json!({"seconds": 2, "$type": "Door/Fade"})),
        ("Door", "Door", "waves", json!([{"count": 2, "size": {"x": 1, "y": 2}, "enemy": null}])),
        ("Door", "Door", "waves[1].count", json!(9)),
    ] {
        assert_eq!(set(target, component, name, &value), value, "{name}");
    }
    for (name, value, wanted) in [
        ("mode", json!("Swing Free"), json!("SwingFree")),
        ("mode", json!(1), json!("Open")),
        ("sides", json!(["Front", "top"]), json!(5)),
        ("tint", json!("#FF0000"), json!({"r": 1, "g": 0, "b": 0, "a": 1})),
        ("tint", json!({"a": 0.5}), json!({"r": 1, "g": 0, "b": 0, "a": 0.5})),
        ("turn", json!([0, 0, 0]), json!({"x": 0, "y": 0, "z": 0, "w": 1})),
        ("mask", json!(["Default", "Water"]), json!(17)),
        ("waves", json!([{"size": [5, 6]}]), json!([{"count": 0, "size": {"x": 5, "y": 6}, "enemy": null}])),
        ("clamped", json!(99), json!(10)),
    ] {
        assert_eq!(set("Door", "Door", name, &value), wanted, "{name}");
    }
    let body = set("Door", "Door", "body", &json!("Crate"));
    assert_eq!((&body["type"], &body["path"]), (&json!("Rigidbody"), &json!("Crate")));
    assert_eq!(set("Door", "Door", "body", &Value::Null), Value::Null);
    assert_eq!(set("Door", "Door", "body", &body), body);
    assert_eq!(set("Door", "Door", "waves[0].enemy", &body["id"])["type"], "GameObject");
    assert_eq!(set("Door", "Door", "zone", &json!("Crate"))["type"], "BoxCollider");
    assert_eq!(set("Door", "Door", "look", &json!("Assets/Materials/Red.mat"))["name"], "Red");
    assert_eq!(each(&set("Door", "Door", "stops", &json!(["Crate", "Main Camera"])), "name"), ["Crate", "Main Camera"]);
    assert_eq!(set("Crate", "MeshRenderer", "sharedMaterial", &Value::Null), Value::Null);

    let recoloured =
        edit(client, json!([{"op": "set", "target": "Assets/Materials/Red.mat", "properties": {"color": "red"}}]));
    assert_eq!(
        client.ok("get_object_details", json!({"objectName": "Assets/Materials/Red.mat"}))["properties"]["_Color"],
        recoloured[0]["properties"]["color"]
    );
    assert_eq!(client.ok("get_logs", json!({"types": ["Error", "Exception"]})), json!([]));
}

#[test]
fn a_value_that_does_not_fit_is_refused_and_the_old_one_stays() {
    let Rig { client, .. } = &mut rig();
    edit(
        client,
        json!([
            {"op": "create", "name": "Crate", "primitive": "Cube", "component": "Rigidbody"},
            {"op": "add_component", "target": "Crate", "component": "SphereCollider"},
            {"op": "create", "name": "Door", "component": "Door", "properties": {"body": "Crate"}},
            {"op": "new_scene", "additive": true},
            {"op": "create", "name": "Elsewhere", "component": "Rigidbody"},
        ]),
    );
    client.run("SceneManager.SetActiveScene(SceneManager.GetSceneAt(0));");
    let before = client.run(SNAPSHOT);
    for (name, value, wanted) in [
        ("small", json!(256), "from 0 to 255"),
        ("small", json!(1.5), "whole number"),
        ("small", json!(true), "whole number"),
        ("openSpeed", json!("fast"), "a number"),
        ("openSpeed", json!(1e300), "fits a float"),
        ("openSpeed", Value::Null, "a number"),
        ("label", json!(3), "a string"),
        ("mode", json!("Ajar"), "one of Shut, Open"),
        ("mode", json!(7), "one of Shut, Open"),
        ("sides", json!(8), "one of Front"),
        ("tint", json!([255, 128, 0]), "from 0 to 1"),
        ("cell", json!([1, 2]), "[x,y,z]"),
        ("cell", json!({"w": 1}), "[x,y,z]"),
        ("waves", json!([{"cuont": 1}]), "The nearest: count"),
        ("waves[5].count", json!(1), "has 0 elements"),
        ("effect", json!({"$type": "Nope"}), "Door+Fade"),
        ("lable", json!("x"), "The nearest: label"),
        ("m_GameObject", json!("Crate"), "no property"),
        ("body", json!("Main Camera"), "takes a Rigidbody"),
        ("body", json!(""), "null to clear"),
        ("body", json!({"guid": "1"}), "null to clear"),
        ("body", json!("0123456789abcdef0123456789abcdef"), "No asset has the GUID"),
        ("body", json!("Assets/Nope.prefab"), "no asset at"),
        ("body", json!("$nope"), "No earlier operation"),
        ("body", json!("Elsewhere"), "another scene"),
        ("body.m_FileID", json!(0), "Set it whole"),
        ("zone", json!("Crate"), "several that fit"),
    ] {
        let reply = try_edit(
            client,
            json!([{"op": "set", "target": "Door", "name": "Renamed", "component": "Door", "properties": {"big": 1, name: value}}]),
        );
        assert_failure(&reply, "failed", wanted);
        assert_failure(&reply, "failed", &format!("operations[0] (set): Door.{name}:"));
    }
    for (operation, outcome, wanted) in [
        (json!({"op": "delete", "target": "Door", "position": [0, 0, 0]}), "not_run", "`position` does not apply"),
        (json!({"op": "delete"}), "not_run", "`target` is required"),
        (json!({"name": "x"}), "not_run", "`op` is required"),
        (json!({"op": "create", "scale": [1, 2]}), "not_run", "three numbers"),
        (json!({"op": "create", "tag": "Enemy"}), "not_run", "The tags are"),
        (json!({"op": "material", "name": "../../x"}), "not_run", "cannot be used"),
        (json!({"op": "save_scene", "path": "/tmp/x.unity"}), "not_run", "cannot be used"),
        (json!({"op": "create", "properties": {"mass": 1}}), "failed", "Say which `component`"),
        (json!({"op": "create", "component": "Rigidboy"}), "not_run", "The nearest: Rigidbody"),
        (json!({"op": "set", "target": "Dor"}), "failed", "The nearest: Door"),
        (json!({"op": "set", "target": "Door", "parent": "Door"}), "failed", "under itself"),
        (json!({"op": "add_component", "target": "Crate", "component": "Rigidbody"}), "failed", "would not add"),
        (json!({"op": "remove_component", "target": "Crate", "component": "Collider"}), "failed", "has 2 Collider"),
        (json!({"op": "material", "name": "M", "properties": {"_Metallic": 2}}), "failed", "from 0 to 1"),
        (json!({"op": "material", "name": "M", "properties": {"shine": 1}}), "failed", "_Glossiness"),
        (json!({"op": "material", "name": "M", "shader": "Nope"}), "failed", "no shader"),
    ] {
        let reply = try_edit(client, json!([{"op": "create"}, operation]));
        assert_failure(&reply, outcome, wanted);
        assert_failure(&reply, outcome, "operations[1]");
    }
    assert_eq!(client.run(SNAPSHOT), before);
}

/// Operations that all succeed, over objects known by their labels.
fn random_operations(random: &mut fastrand::Rng, round: usize) -> Vec<Value> {
    // Each is a label, its parent's index, and whether it is alive and has a Rigidbody.
    let mut objects: Vec<(String, Option<usize>, bool, bool)> =
        ["Old 0", "Old 1", "Old 2"].map(|name| (name.to_owned(), None, true, true)).into();
    let mut operations: Vec<Value> =
        objects.iter_mut().map(|(name, ..)| json!({"op": "set", "target": format!("/{name}"), "as": name})).collect();
    for step in 0..random.usize(1..25) {
        let is_under = |objects: &[(String, Option<usize>, bool, bool)], index: usize, ancestor: usize| {
            std::iter::successors(Some(index), |at| objects[*at].1).any(|at| at == ancestor)
        };
        let alive: Vec<usize> = (0..objects.len()).filter(|index| objects[*index].2).collect();
        let (Some(&one), Some(&other)) = (random.choice(&alive), random.choice(&alive)) else { break };
        let (target, second, label) =
            (format!("${}", objects[one].0), format!("${}", objects[other].0), format!("New {step}"));
        operations.push(match random.usize(..10) {
            0 => {
                objects.push((label.clone(), Some(one), true, false));
                json!({"op": "create", "as": label, "parent": target, "primitive": "Sphere", "position": [step, 1, 2]})
            }
            1 => {
                objects.push((label.clone(), None, true, true));
                json!({"op": "create", "as": label, "prefab": "Assets/Old.prefab"})
            }
            2 => {
                objects.push((label.clone(), objects[one].1, true, objects[one].3));
                json!({"op": "duplicate", "target": target, "as": label})
            }
            3 => {
                (0..objects.len()).for_each(|index| objects[index].2 &= !is_under(&objects, index, one));
                json!({"op": "delete", "target": target})
            }
            4 if !is_under(&objects, other, one) => {
                objects[one].1 = Some(other);
                json!({"op": "set", "target": target, "parent": second})
            }
            5 => {
                objects[one].3 ^= true;
                json!({"op": if objects[one].3 { "add_component" } else { "remove_component" }, "target": target, "component": "Rigidbody"})
            }
            6 => json!({"op": "add_component", "target": target, "component": "Door", "properties": {"stops": [second], "waves": [{"count": step}]}}),
            7 if objects[one].3 => json!({"op": "set", "target": target, "component": "Rigidbody", "properties": {"mass": step + 2}}),
            8 if round.is_multiple_of(2) => [json!({"op": "select", "target": target}), json!({"op": "material", "name": label})][step % 2].clone(),
            _ => json!({"op": "set", "target": target, "name": label, "active": random.bool(), "layer": "Water", "tag": "Player", "rotation": [step, 0, 0], "scale": [2, 2, 2]}),
        });
    }
    operations
}

#[test]
fn a_random_list_that_fails_leaves_nothing_and_one_undo_takes_back_one_that_succeeds() {
    let Rig { client, .. } = &mut rig();
    edit(
        client,
        json!([
            {"op": "create", "name": "Old 0", "primitive": "Cube", "component": "Rigidbody", "position": [1, 2, 3]},
            {"op": "save_prefab", "target": "Old 0", "path": "Assets/Old.prefab"},
            {"op": "create", "name": "Old 1", "component": "Rigidbody", "rotation": [0, 45, 0]},
            {"op": "create", "name": "Old 2", "component": "Rigidbody"},
            {"op": "create", "name": "Watcher", "component": "Door", "properties": {"body": "Old 1", "stops": ["Old 0", "Old 2"]}},
        ]),
    );
    let (before, mut random) = (client.run(SNAPSHOT), fastrand::Rng::with_seed(6));
    let faults = [
        json!({"op": "delete", "target": "Nope"}),
        json!({"op": "create", "name": "Half made", "component": "Engine", "properties": {"nope": 1}}),
        json!({"op": "open_scene", "path": "Assets/Nope.unity"}),
    ];
    for round in 0..120 {
        let mut operations = random_operations(&mut random, round);
        // Undo takes back neither files nor, in the simulator, the selection; odd rounds have none of those.
        if round % 2 == 1 {
            operations.push(json!({"op": "create"}));
            edit(client, operations.clone().into());
            assert_ne!(client.run(SNAPSHOT), before);
            edit(client, json!([{"op": "undo"}]));
            assert_eq!(client.run(SNAPSHOT), before, "{}", json!(operations));
        }
        let at = random.usize(..=operations.len());
        operations.insert(at, faults[round % faults.len()].clone());
        assert_failure(&try_edit(client, operations.clone().into()), "failed", &format!("operations[{at}]"));
        assert_eq!(client.run(SNAPSHOT), before, "{}", json!(operations));
    }
}

#[test]
fn unsaved_work_and_files_are_never_lost_unasked() {
    let Rig { client, editor, .. } = &mut rig();
    let saved = editor.read("Assets/Scenes/SampleScene.unity");
    edit(client, json!([{"op": "select", "target": "Main Camera"}]));
    assert_eq!(is_dirty(client), false);
    assert_failure(
        &try_edit(client, json!([{"op": "create"}, {"op": "new_scene"}])),
        "failed",
        "would drop unsaved changes",
    );
    edit(client, json!([{"op": "create", "name": "Unsaved"}]));
    assert_eq!((is_dirty(client), editor.read("Assets/Scenes/SampleScene.unity")), (json!(true), saved));
    for leaving in [json!({"op": "new_scene"}), json!({"op": "open_scene", "path": "Assets/Scenes/SampleScene.unity"})]
    {
        assert_failure(&try_edit(client, json!([leaving])), "failed", "unsaved changes in: SampleScene");
    }
    assert_eq!(client.ok("find_objects", json!({"name": "Unsaved"})).as_array().unwrap().len(), 1);

    edit(
        client,
        json!([{"op": "new_scene", "discardUnsaved": true}, {"op": "material", "name": "Red"}, {"op": "save_prefab", "target": "Main Camera", "path": "Assets/Eye.prefab"}]),
    );
    for (operation, wanted) in [
        (json!({"op": "save_scene"}), "`path` is required"),
        (json!({"op": "save_scene", "path": "Assets/Scenes/SampleScene.unity"}), "exists"),
        (json!({"op": "save_prefab", "target": "Directional Light", "path": "Assets/Eye.prefab"}), "exists"),
        (json!({"op": "material", "name": "Red"}), "exists"),
        (
            json!({"op": "open_scene", "path": "Assets/SampleScene.unity"}),
            "The nearest: Assets/Scenes/SampleScene.unity",
        ),
        (json!({"op": "set", "target": "Assets/Eye.prefab", "name": "x"}), r#""moveTo":"Assets/x.prefab""#),
        (json!({"op": "menu", "path": "UnityMCP/Debug Windw"}), "The nearest: UnityMCP/Debug Window"),
    ] {
        assert_failure(&try_edit(client, json!([operation])), "failed", wanted);
    }

    let reply = try_edit(
        client,
        json!([{"op": "create", "name": "Kept"}, {"op": "save_scene", "path": "Assets/New.unity"}, {"op": "create", "name": "Lost"}, {"op": "set", "target": "Lost", "parent": "Lost"}]),
    );
    assert_failure(&reply, "failed", "The first 2 operations stay");
    assert_eq!(each(&reply["kept"], "op"), ["create", "save_scene"]);
    assert_eq!(client.run("SceneManager.GetActiveScene().GetRootGameObjects().Last().name"), "Kept");
}

#[test]
fn prefabs_references_and_undo() {
    let Rig { client, .. } = &mut rig();
    let done = edit(
        client,
        json!([
            {"op": "create", "name": "Crate", "component": "Engine"},
            {"op": "create", "name": "Door", "component": "Door", "properties": {"body": "Crate"}},
            {"op": "create", "name": "Handle", "parent": "Door"},
            {"op": "save_prefab", "target": "Door", "path": "Assets/Door.prefab"},
            {"op": "set", "target": "Door", "component": "Door", "properties": {"label": "new"}},
            {"op": "apply_overrides", "target": "Door"},
            {"op": "duplicate", "target": "Door", "name": "Twin"},
            {"op": "menu", "path": "UnityMCP/Debug Window"},
        ]),
    );
    assert_eq!(done[3]["emptyInThePrefabBecauseInTheScene"], json!(["Door: Door.body"]));
    assert_eq!(
        client.run(r#"AssetDatabase.LoadAssetAtPath<GameObject>("Assets/Door.prefab").GetComponent<Door>().label"#),
        "new"
    );
    assert_eq!(client.ok("get_object_details", json!({"objectName": "Twin/Handle"}))["prefab"], "Assets/Door.prefab");
    assert_failure(
        &try_edit(client, json!([{"op": "set", "target": "Door/Handle", "parent": ""}])),
        "failed",
        "part of a prefab instance",
    );
    assert_failure(
        &try_edit(client, json!([{"op": "apply_overrides", "target": "Door/Handle"}])),
        "failed",
        "name its root",
    );
    let needed = try_edit(client, json!([{"op": "remove_component", "target": "Crate", "component": "Rigidbody"}]));
    assert_failure(&needed, "failed", "would not remove");
    assert_eq!(needed["logs"][0]["logType"], "Error");

    let body = r#"GameObject.Find("Door").GetComponent<Door>().body != null"#;
    for (operation, holds) in [
        (json!({"op": "delete", "target": "Crate"}), false),
        (json!({"op": "undo"}), true),
        (json!({"op": "redo"}), false),
    ] {
        edit(client, json!([operation]));
        assert_eq!(client.run(body), holds);
    }
}

#[test]
fn a_number_is_a_name_before_it_is_the_id_of_something_in_no_scene() {
    let tool = r#"static class T { [UnityMCP.McpTool("name_of", "Its name.")] static string N(UnityEngine.Light light) => light.name; }"#;
    let Rig { client, .. } = &mut Rig::with(|launch| launch.file("Assets/Editor/T.cs", tool));
    let hidden = client.run(
        r#"var hidden = EditorUtility.CreateGameObjectWithHideFlags("Hidden", HideFlags.HideAndDontSave, typeof(Light));
        return new Object[] { hidden, hidden.GetComponent<Light>(), new Material(Shader.Find("Standard")) };"#,
    );
    for id in each(&hidden, "id") {
        assert_eq!(client.ok("get_object_details", json!({ "objectName": id }))["id"], id);
        let key = edit(client, json!([{"op": "create", "name": id, "component": "Light"}]))[0]["id"].take();
        assert_eq!(client.ok("get_object_details", json!({ "objectName": id }))["id"], key);
        assert_eq!(client.ok("name_of", json!({ "light": id })), id);
        edit(client, json!([{"op": "delete", "target": id}]));
        assert_eq!(client.ok("find_objects", json!({ "name": id })), json!([]));
    }
}

#[test]
fn a_material_answers_to_its_name_and_a_value_may_come_as_a_string() {
    let Rig { client, .. } = &mut rig();
    let cube = json!({"op": "create", "primitive": "Cube", "material": "Red"});
    assert_eq!(edit(client, json!([{"op": "material", "name": "Red"}, cube]))[1]["material"], "Red");
    assert_eq!(edit(client, json!([cube]))[0]["material"], "Red");
    let misspelled = try_edit(client, json!([{"op": "create", "primitive": "Cube", "material": "Rde"}]));
    assert_failure(&misspelled, "failed", "The nearest: Assets/Materials/Red.mat");
    let body =
        json!([{"op": "create", "component": "Rigidbody", "properties": {"mass": "2.5", "useGravity": "false"}}]);
    assert_eq!(edit(client, body)[0]["properties"], json!({"mass": 2.5, "useGravity": false}));
}
