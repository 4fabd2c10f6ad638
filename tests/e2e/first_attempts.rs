//! Calls as an assistant writes them the first time, from the tool list alone.

use crate::scene_editing::{edit, try_edit};
use serde_json::{Value, json};
use unitymcp_tests::*;

const COIN: &str = "using UnityEngine;
public class Coin : MonoBehaviour
{
    public Transform player;
    public bool isPushed;
    void Update() => isPushed = Input.GetKey(KeyCode.Space);
}
";

#[test]
fn a_small_game_is_built_and_played_in_the_words_that_come_first() {
    let Rig { client, .. } = &mut Rig::with(|launch| {
        launch
            .file("Packages/manifest.json", r#"{"dependencies": {"com.unity.inputsystem": "1.7.0"}}"#)
            .file("Assets/Coin.cs", COIN)
    });
    let made = edit(
        client,
        json!([
            {"op": "add_tag", "tag": "Loot"},
            {"op": "add_layer", "layer": "Pickups"},
            {"op": "create", "name": "Coin 1", "primitive": "Cube", "tag": "Loot", "layer": "Pickups"},
            {"op": "add_component", "name": "Coin 1", "type": "Coin"},
            {"op": "set", "target": "Coin 1", "properties": {"player": "Main Camera"}},
            {"op": "create", "name": "Big Coin"},
            {"op": "create", "name": "** Spare **"},
            {"op": "rename", "target": "Big Coin", "name": "Big Coin 2"},
        ]),
    );
    assert_eq!((&made[2]["tag"], &made[2]["layer"]), (&json!("Loot"), &json!("Pickups")));
    assert_eq!(
        (&made[4]["component"], &made[4]["properties"]["player"]["name"]),
        (&json!("Coin"), &json!("Main Camera"))
    );
    for unclear in [json!({"enabled": false}), json!({"player": null, "isTrigger": true})] {
        let reply = try_edit(client, json!([{"op": "set", "target": "Coin 1", "properties": unclear}]));
        assert_failure(&reply, "failed", "Say which `component`");
    }

    let mut named = |name: &str| Value::from(each(&client.ok("find_objects", json!({ "name": name })), "path"));
    assert_eq!(named("coin*"), json!(["Coin 1"]));
    assert_eq!(named("*coin*"), json!(["Coin 1", "Big Coin 2"]));
    assert_eq!(named("B*n*2"), json!(["Big Coin 2"]));
    assert_eq!(named("Coin 1*1"), json!([]));
    assert_eq!(named("Spare *"), json!(["** Spare **"]));

    let reopened = edit(
        client,
        json!([
            {"op": "destroy", "name": "Big Coin 2"},
            {"op": "save_prefab", "target": "** Spare **", "path": "Assets/Prefabs/Spare.prefab"},
            {"op": "save_scene"},
            {"op": "new_scene"},
            {"op": "open_scene", "name": "SampleScene"},
        ]),
    );
    // Each step shows its scene as it was then.
    assert_eq!((&reopened[2]["scene"]["rootCount"], &reopened[3]["scene"]["rootCount"]), (&json!(4), &json!(2)));
    assert_eq!(reopened[4]["scene"]["path"], "Assets/Scenes/SampleScene.unity");
    edit(client, json!([{"op": "instantiate", "prefab": "Spare", "name": "Copy"}]));
    assert_eq!(client.ok("get_object_details", json!({"objectName": "Copy"}))["prefab"], "Assets/Prefabs/Spare.prefab");
    let coin = client.ok("get_object_details", json!({"objectName": "Coin 1", "component": "Coin"}));
    assert_eq!(coin["properties"]["player"]["name"], "Main Camera");
    assert_eq!(client.ok("query", json!({"code": r#"GameObject.Find("Big Coin 2") == null"#})), true);

    // A key that is held past the end is still down when the values are read, and is let go afterwards.
    assert_eq!(client.ok("set_play_mode", json!({"state": "play"}))["state"], "playing");
    let pushed = "FindObjectOfType<Coin>().isPushed";
    let input = json!([{"type": "key", "key": "space", "duration": 60}, {"kind": "mouse", "button": "left"}]);
    let played = client.call("play_test", json!({"seconds": 0.3, "input": input, "watch": [pushed]}));
    assert_eq!((&played["result"]["watch"][pushed], played.get("logs")), (&json!(true), None), "{played}");
    assert!(played["result"]["notes"].to_string().contains("Active Input Handling"), "{played}");
    client.ok("play_test", json!({"until": format!("!{pushed}")}));
    assert_eq!(client.ok("set_play_mode", json!({"state": "Stop"}))["state"], "stopped");

    let lines = json!({"path": "Assets/Coin.cs", "startLine": 3, "endLine": 4});
    assert_eq!(client.ok("read_file", lines), "{\n    public Transform player;\n");
    let backwards = json!({"path": "Assets/Coin.cs", "startLine": 3, "endLine": 2});
    assert_failure(&client.call("read_file", backwards), "not_run", "before `startLine`");
}

const PLAYER: &str =
    "public class Player : UnityEngine.MonoBehaviour { public int frames; void Update() => frames++; }";

#[test]
fn a_game_is_stepped_watched_and_moved_into_an_assembly() {
    let Rig { client, .. } = &mut Rig::with(|launch| launch.file("Assets/Scripts/Player.cs", PLAYER));
    edit(client, json!([{"op": "create", "name": "Hero", "component": "Player", "position": [0, 2, 0]}]));

    let frame = client.ok("set_play_mode", json!({"state": "paused"}))["frame"].as_u64().unwrap();
    assert_eq!(client.ok("set_play_mode", json!({"stepFrames": 3})), json!({"state": "paused", "frame": frame + 3}));
    assert_failure(&client.call("set_play_mode", json!({})), "not_run", "Give `state`");
    client.ok("set_play_mode", json!({"state": "stopped"}));

    for (natural, working) in [
        ("Hero.transform.position.y == 2", r#"GameObject.Find("Hero").transform.position.y == 2"#),
        (
            "Hero.position.y > 1 && Hero",
            r#"GameObject.Find("Hero").transform.position.y > 1 && GameObject.Find("Hero")"#,
        ),
        ("3 < Player.frames", "3 < FindAnyObjectByType<Player>().frames"),
    ] {
        for arguments in [json!({ "until": natural }), json!({"watch": ["Time.time", natural]})] {
            assert_failure(&client.call("play_test", arguments), "not_run", &format!("`{working}` for `{natural}`."));
        }
        client.ok("play_test", json!({ "until": working }));
    }

    let files = json!([
        {"path": "Assets/Scripts", "moveTo": "Assets/Game"},
        {"path": "Assets/Game/Game.asmdef", "content": r#"{"name": "Game"}"#},
    ]);
    let changed = client.ok("write_files", json!({ "files": files }))["changed"].take();
    assert_eq!(changed[1], json!({"path": "Assets/Game/Game.asmdef", "change": "created"}));
    assert_eq!(client.run("typeof(Player).Assembly.GetName().Name"), "Game");
    client.ok("play_test", json!({"until": "FindAnyObjectByType<Player>().frames > 3"}));

    client.ok("write_files", json!({"files": [{"path": "Assets/Game/*", "delete": true}]}));
    let watch = [r#"GameObject.Find("Hero").GetComponent<MonoBehaviour>().enabled"#];
    let played = client.ok("play_test", json!({"seconds": 0, "watch": watch}));
    assert_eq!(played["notes"], json!(["These have a missing script, which does not run: Hero."]));
}

#[test]
fn an_sdk_that_errors_keep_from_loading_is_not_called_absent() {
    let Rig { client, .. } = &mut Rig::start();
    let files = json!([
        {"path": "Packages/manifest.json", "content": r#"{"dependencies": {"com.vrchat.worlds": "3.7.0"}}"#},
        {"path": "Assets/Door.cs", "content": "public class Door : UdonSharp.UdonSharpBehaviour { Wrong wrong; }"},
    ]);
    assert_failure(&client.call("write_files", json!({ "files": files })), "failed", "does not compile");
    let added = client.call("add_udon_behaviour", json!({"objectName": "Main Camera", "type": "Door"}));
    assert_failure(&added, "not_run", "fix its errors first");
}
