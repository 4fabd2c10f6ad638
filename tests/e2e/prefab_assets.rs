//! edit_scene on a prefab asset, which is named by its path.

use crate::scene_editing::{edit, is_dirty, try_edit};
use serde_json::{Value, json};
use unitymcp_tests::*;

const TURRET: &str = "Assets/Turret.prefab";
const SCRIPT: &str = "using UnityEngine;
public class Turret : MonoBehaviour { public int damage; public Transform muzzle; public GameObject spawns; }";

/// The prefab is Turret/Barrel. The saved scene has no instance, only a Spawner that refers to it.
fn start() -> Rig {
    let mut rig = Rig::with(|launch| launch.file("Assets/Turret.cs", SCRIPT));
    edit(
        &mut rig.client,
        json!([
            {"op": "create", "name": "Turret", "component": "Turret"},
            {"op": "create", "name": "Barrel", "parent": "Turret", "primitive": "Cube"},
            {"op": "save_prefab", "target": "Turret", "path": TURRET},
            {"op": "delete", "target": "Turret"},
            {"op": "create", "name": "Spawner", "component": "Turret", "properties": {"spawns": TURRET}},
            {"op": "save_scene"},
        ]),
    );
    rig
}

fn details(client: &mut Client, name: impl Into<Value>) -> Value {
    client.ok("get_object_details", json!({"objectName": name.into()}))
}

#[test]
fn a_prefab_is_changed_and_saved_and_the_scene_and_undo_are_left_alone() {
    let Rig { client, editor, .. } = &mut start();
    let (barrel, muzzle) = (format!("{TURRET}/Barrel"), format!("{TURRET}/Barrel/Muzzle"));
    let done = edit(
        client,
        json!([
            {"op": "create", "name": "Muzzle", "parent": barrel, "position": [0, 0, 1], "as": "muzzle"},
            {"op": "set", "target": TURRET, "component": "Turret", "properties": {"damage": 5, "muzzle": "Muzzle"}},
            {"op": "add_component", "target": "$muzzle", "component": "Light", "properties": {"range": 3}},
            {"op": "material", "name": "Steel", "target": barrel},
            {"op": "remove_component", "target": barrel, "component": "BoxCollider"},
            {"op": "duplicate", "target": muzzle, "name": "Spare", "parent": ""},
        ]),
    );
    assert_eq!((&done[0]["path"], &done[0]["saved"]), (&json!(muzzle), &json!(TURRET)), "{done}");
    assert_eq!((&done[4]["path"], &done[4]["cannotBeUndone"]), (&json!(barrel), &json!(true)));
    assert_eq!(done[5]["path"], format!("{TURRET}/Spare"));
    // The ids in the reply are the asset's, and so can be used.
    assert_eq!(details(client, done[0]["id"].clone())["id"], details(client, muzzle)["id"]);
    assert_eq!(details(client, done[1]["properties"]["muzzle"]["id"].clone())["name"], "Muzzle");
    edit(client, json!([{"op": "set", "target": done[2]["id"], "properties": {"range": 4}}]));
    edit(client, json!([{"op": "delete", "target": done[5]["id"]}]));
    assert!(editor.read(TURRET).contains("Muzzle") && !editor.read(TURRET).contains("Spare"));

    let seen = client.run(
        r#"var turret = GameObject.Find("Spawner").GetComponent<Turret>().spawns.GetComponent<Turret>();
        var barrel = turret.muzzle.parent;
        return new object[] { turret.damage, turret.muzzle.GetComponent<Light>().range,
            barrel.GetComponent<Renderer>().sharedMaterial.name, barrel.GetComponent<Collider>() == null };"#,
    );
    assert_eq!(seen, json!([5, 4, "Steel", true]));
    assert_eq!(is_dirty(client), false);
    edit(client, json!([{"op": "undo"}]));
    assert_eq!(client.run(r#"GameObject.Find("Spawner") == null"#), true);
}

#[test]
fn an_edit_that_cannot_be_made_leaves_the_prefab_and_says_what_works() {
    let Rig { client, editor, .. } = &mut start();
    let (file, before, spawner) = (editor.read(TURRET), details(client, TURRET), details(client, "Spawner"));
    let barrel = format!("{TURRET}/Barrel");
    let set = |properties: Value| json!({"op": "set", "target": TURRET, "tag": "Player", "properties": properties});
    for (operation, text) in [
        (set(json!({"damage": "much"})), "damage"),
        (set(json!({"muzzle": "Spawner"})), "A prefab cannot refer to a scene"),
        (set(json!({"muzzle": spawner["id"]})), "in another scene"),
        (json!({"op": "set", "target": format!("{TURRET}/Barel"), "active": false}), "The nearest: Barrel"),
        (json!({"op": "set", "target": barrel, "parent": spawner["id"]}), "into or out of Assets/Turret.prefab"),
        (json!({"op": "set", "target": "Spawner", "parent": TURRET}), "is an asset"),
        (json!({"op": "create", "prefab": TURRET, "parent": barrel}), "cannot hold itself"),
        (json!({"op": "material", "name": "Steel", "target": TURRET}), "no Renderer"),
        (json!({"op": "delete", "target": TURRET}), r#"{"files":[{"path":"Assets/Turret.prefab","delete":true}]}"#),
        (json!({"op": "duplicate", "target": TURRET}), r#"{"op":"create","prefab":"Assets/Turret.prefab"}"#),
    ] {
        let reply = try_edit(client, json!([operation]));
        assert_failure(&reply, "failed", text);
        assert_failure(&reply, "failed", "Nothing was changed");
        assert_eq!((editor.read(TURRET), details(client, TURRET)), (file.clone(), before.clone()), "{reply}");
    }
    assert_eq!(is_dirty(client), false);
    assert!(!editor.project.join("Assets/Materials").exists());

    let hide = json!({"op": "set", "target": barrel, "active": false});
    let reply = try_edit(client, json!([hide, {"op": "delete", "target": "Nobody"}]));
    assert_eq!(reply["kept"][0]["saved"], TURRET, "{reply}");
    client.ok("set_play_mode", json!({"state": "playing"}));
    assert_failure(&try_edit(client, json!([hide])), "failed", "Play mode");
    client.ok("set_play_mode", json!({"state": "stopped"}));
    client.run(&format!(r#"PrefabStageUtility.OpenPrefab("{TURRET}");"#));
    assert_failure(&try_edit(client, json!([hide])), "failed", "write `Turret/Barrel`");
}

#[test]
fn what_a_setter_changes_in_another_asset_stays() {
    const PAINTED: &str = "using UnityEngine; public class Painted : MonoBehaviour {
        public Material paint; [SerializeField] float shade;
        public float Shade { get => shade; set { shade = value; paint.color = new Color(value, 0, 0); } } }";
    let Rig { client, .. } = &mut start();
    client.ok("write_files", json!({"files": [{"path": "Assets/Painted.cs", "content": PAINTED}]}));
    edit(
        client,
        json!([
            {"op": "material", "name": "Paint", "as": "paint"},
            {"op": "add_component", "target": TURRET, "component": "Painted", "properties": {"paint": "$paint"}},
            {"op": "set", "target": TURRET, "component": "Painted", "properties": {"Shade": 0.5}},
        ]),
    );
    assert_eq!(client.run(r#"AssetDatabase.LoadAssetAtPath<Material>("Assets/Materials/Paint.mat").color.r"#), 0.5);
}

#[test]
fn a_missing_script_must_be_removed_first() {
    let Rig { client, .. } = &mut start();
    let gone = json!({"files": [{"path": "Assets/Turret.cs", "delete": true}]});
    client.ok("write_files", gone);
    let tag = json!({"op": "set", "target": TURRET, "tag": "Player"});
    assert_failure(&try_edit(client, json!([tag])), "failed", "remove_missing_scripts");
    let done = edit(client, json!([{"op": "remove_missing_scripts", "target": TURRET}, tag]));
    assert_eq!((&done[0]["removed"], &details(client, TURRET)["tag"]), (&json!(1), &json!("Player")));
}

#[test]
fn a_prefab_takes_an_udon_behaviour() {
    const DOOR: &str = "public class Door : UdonSharp.UdonSharpBehaviour { public int turns; }";
    let Rig { client, .. } = &mut start();
    let files = json!([
        {"path": "Packages/manifest.json", "content": r#"{"dependencies": {"com.vrchat.worlds": "3.7.0"}}"#},
        {"path": "Assets/Door.cs", "content": DOOR},
    ]);
    client.ok("write_files", json!({ "files": files }));
    let refused = client.call("add_udon_behaviour", json!({"objectName": TURRET, "type": "Door"}));
    assert_failure(&refused, "not_run", "`add_component` change a prefab");
    edit(client, json!([{"op": "add_component", "target": TURRET, "component": "Door", "properties": {"turns": 2}}]));
    edit(client, json!([{"op": "set", "target": TURRET, "component": "Door", "properties": {"turns": 3}}]));
    edit(client, json!([{"op": "create", "prefab": TURRET}]));
    let door = client.ok("get_object_details", json!({"objectName": "Turret", "component": "Door"}));
    assert_eq!((&door["properties"]["turns"], &door["udon"]["program"]), (&json!(3), &json!("Assets/Door.asset")));
}
