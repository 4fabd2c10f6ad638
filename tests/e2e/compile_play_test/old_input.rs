//! `play_test`'s input, for games that read the old Input Manager.

use super::play::with_script;
use super::*;

const SEEN: &str = "Camera.main.GetComponent<Player>().seen";

#[test]
fn keys_buttons_the_mouse_and_axes_reach_a_game_that_is_already_compiled() {
    let script = r#"using UnityEngine;
public class Player : MonoBehaviour
{
    public string seen;
    float before;
    void Note(bool happened, string what) { if (happened) seen += what + " "; }
    void Update()
    {
        Note(Input.GetKeyDown(KeyCode.Space) && Input.GetKey("space") && Input.anyKeyDown, "space");
        Note(Input.GetButtonDown("Jump") && Input.GetButton("Jump"), "jump");
        Note(Input.GetButtonUp("Jump"), "land");
        Note(Input.GetKeyUp("left ctrl"), "ctrl");
        Note(Input.GetKeyDown(KeyCode.Return) && Input.GetKeyDown(KeyCode.Alpha1), "return1");
        Note(Input.GetMouseButtonDown(0) && Input.GetButtonDown("Fire1"), $"fire@{Input.mousePosition.x}");
        Note(Input.GetAxis("Mouse X") != 0, $"look{Input.GetAxis("Mouse X")},{Input.mouseScrollDelta.y}");
        Note(Input.GetAxis("Vertical") == -0.5f && Input.GetKeyDown(KeyCode.Q), "back");
        float now = Input.GetAxis("Horizontal");
        Note(before == 0 && now != 0 && Mathf.Abs(now + 3 * Time.deltaTime) < 0.01f, $"ease{Input.GetAxisRaw("Horizontal")}");
        Note(before > -1 && now == -1, "full");
        Note(before != 0 && now == 0, "rest");
        before = now;
    }
}"#;
    let input = json!([
        {"kind": "key", "target": "space", "hold": 0}, {"kind": "button", "target": "Jump", "at": 0.2, "hold": 0},
        {"kind": "key", "target": "leftCtrl", "at": 0.3, "hold": 0},
        {"kind": "key", "target": "enter", "at": 0.5}, {"kind": "key", "target": "Alpha1", "at": 0.5},
        {"kind": "mouse", "target": "position", "x": 40, "y": 30, "at": 0.8}, {"kind": "mouse", "target": "leftButton", "at": 0.8},
        {"kind": "mouse", "target": "delta", "x": 20, "at": 0.8}, {"kind": "mouse", "target": "scroll", "y": 1, "at": 0.8},
        {"kind": "axis", "target": "Vertical", "x": -0.5, "at": 1.2}, {"kind": "key", "target": "q", "at": 1.2},
        {"kind": "key", "target": "a", "at": 1.6, "hold": 0.8},
    ]);
    for version in ["2022.3", "6000.5"] {
        let Rig { client, .. } = &mut with_script("Player", script, |launch| launch.version(version));
        let until = format!("{SEEN}.Contains(\"rest\")");
        let played = ok(client, "play_test", json!({"input": input, "until": until, "seconds": 9, "watch": [SEEN]}));
        assert_eq!(
            played["watch"][SEEN],
            "space jump land jump land ctrl return1 fire@40 look2,1 back ease-1 full rest "
        );

        let held = json!({"input": [{"kind": "key", "target": "w", "hold": 4}], "until": "Input.GetKey(KeyCode.W)"});
        ok(client, "play_test", held);
        assert_eq!(client.run("Input.anyKey"), false);
        for (kind, target, why) in
            [("key", "spcae", "Space"), ("axis", "Horizontl", "Horizontal"), ("mouse", "delta", "needs `x`")]
        {
            assert_failure(
                &call(client, "play_test", json!({"input": [{"kind": kind, "target": target}]})),
                "not_run",
                why,
            );
        }
    }
}

#[test]
fn a_project_with_both_systems_gets_input_in_both_or_is_told_why_not() {
    let script = r#"using UnityEngine; using UnityEngine.InputSystem;
public class Player : MonoBehaviour
{
    public string seen;
    void Update() { if (Keyboard.current.spaceKey.wasPressedThisFrame) seen += $"both:{Input.GetKeyDown(KeyCode.Space)}"; }
}"#;
    let both =
        |launch| with_input_system(launch).file("ProjectSettings/ProjectSettings.asset", "activeInputHandler: 2");
    let Rig { client, editor, .. } = &mut with_script("Player", script, both);
    let arguments = json!({"input": [{"kind": "key", "target": "space"}], "seconds": 0.2, "watch": [SEEN]});
    let played = ok(client, "play_test", arguments.clone());
    assert!(played["watch"][SEEN] == "both:True" && played.get("notes").is_none(), "{played}");

    // As after a crash in the trial of detours.
    editor.write("Library/UnityMCP/detour-trial-2022.3.22f1", "");
    client.run("EditorUtility.RequestScriptReload();");
    eventually("the reload", || client.ok("unity_ping", json!({}))["reloads"] == 2);
    let played = ok(client, "play_test", arguments);
    assert!(played["watch"][SEEN] == "both:False" && played["notes"].to_string().contains("once stopped"), "{played}");
    let button = json!({"input": [{"kind": "button", "target": "Jump"}]});
    assert_failure(&call(client, "play_test", button), "not_run", "once stopped");
}

#[test]
fn a_game_that_waits_for_mouse_messages_is_told_that_it_gets_none() {
    let script = "public class Player : Clickable { }
        public class Clickable : UnityEngine.MonoBehaviour { void OnMouseDown() { } }";
    let Rig { client, .. } = &mut with_script("Player", script, |launch| launch);
    for (kind, target, is_told) in [("mouse", "leftButton", true), ("key", "space", false)] {
        let played = ok(client, "play_test", json!({"input": [{"kind": kind, "target": target}], "seconds": 0.2}));
        assert_eq!(played["notes"].to_string().contains("Clickable.OnMouseDown"), is_told, "{played}");
    }
}
