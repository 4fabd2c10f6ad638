//! A write's reply says what it broke.

use super::*;
use crate::compile_play_test::ok;

fn guid(number: u32) -> String {
    format!("abcdef{number:026x}")
}

fn asset(project: &Path, path: &str, number: u32, content: &str) {
    write_file(project.join(path), content);
    write_file(project.join(format!("{path}.meta")), format!("fileFormatVersion: 2\nguid: {}\n", guid(number)));
}

fn component(script: u32, fields: &str) -> String {
    let script = format!("{{fileID: 11500000, guid: {}, type: 3}}", guid(script));
    format!("%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  m_Script: {script}\n{fields}\n")
}

#[test]
fn a_folder_means_what_it_holds_and_a_deletion_names_what_still_uses_it() {
    let Closed { client, project, .. } = &mut Closed::with(&[]);
    let uses = |number| component(9, &format!("  part: {{fileID: 1, guid: {}, type: 3}}", guid(number)));
    asset(project, "Assets/Holder.cs", 9, "");
    asset(project, "Assets/Props/In/Crate.prefab", 1, &uses(2));
    asset(project, "Assets/Props/Lid.prefab", 2, &component(9, ""));
    asset(project, "Assets/Level.unity", 3, &uses(1));
    let used_by = client.ok("find_references", json!({"asset": "Assets/Props"}));
    assert_eq!(
        json!([each(&used_by, "file"), each(&used_by, "asset")]),
        json!([["Assets/Level.unity"], ["Assets/Props/In/Crate.prefab"]])
    );
    let used = client.ok("find_references", json!({"asset": "Assets/Props/", "direction": "uses"}));
    assert_eq!(each(&used, "file"), ["Assets/Holder.cs"; 2]);

    let mut delete = |path: &str| client.call("write_files", json!({"files": [{"path": path, "delete": true}]}));
    let broken = delete("Assets/Props")["broken"].take();
    assert_eq!(
        json!([each(&broken, "path"), each(&broken, "usedBy")]),
        json!([["Assets/Props/In/Crate.prefab"], [["Assets/Level.unity"]]])
    );
    assert_eq!(delete("Assets/Level.unity").get("broken"), None);
}

#[test]
fn a_lost_field_or_class_is_named_with_the_files_that_hold_it() {
    let mut closed = Closed::with(&[]);
    let unit = r#"namespace Game { public class Unit : MonoBehaviour {
        public float speed = 1, jump; [SerializeField] Dictionary<int, string> lookup = new Dictionary<int, string>();
        public Stats[] stats = { }; [field: SerializeField] public int Level { get; set; } = 1;
        public int unsaved; int hidden; public int Twice => hidden * 2; void Start() { int local; }
    } }"#;
    let values = "  speed: 5\n  jump: 1\n  <Level>k__BackingField: 2\n  stats:\n  - armour: 3\n  driver: {fileID: 1}";
    asset(&closed.project, "Assets/Unit.cs", 1, unit);
    asset(&closed.project, "Assets/Boss.cs", 2, "class Boss : Unit { }");
    asset(&closed.project, "Assets/Stats.cs", 3, "[System.Serializable] public struct Stats { public int armour; }");
    asset(
        &closed.project,
        "Assets/Car.cs",
        4,
        "class Car : MonoBehaviour { public Unit driver; enum Gear { } public Gear speed; }",
    );
    for (number, name) in [(1, "Unit"), (2, "Boss"), (4, "Car")] {
        asset(&closed.project, &format!("Assets/{name}.prefab"), 10 + number, &component(number, values));
    }
    let both: &[&str] = &["Assets/Boss.prefab", "Assets/Unit.prefab"];
    for (script, old, new, named, users) in [
        ("Unit", "speed", "pace", "field speed", both),
        ("Unit", "jump", "leap", "field jump", both),
        ("Unit", "public Stats", "Stats", "field stats", both),
        ("Unit", "Level", "Rank", "field <Level>", both),
        ("Stats", "armour", "shield", "field armour", both),
        ("Boss", "class Boss : Unit { }", "// class Boss : Unit { }", "missing script", &["Assets/Boss.prefab"]),
        ("Boss", " : Unit", "", "missing script", &["Assets/Boss.prefab"]),
        (
            "Unit",
            "public float speed = 1,",
            r#"[FormerlySerializedAs("speed")] public float pace; public float"#,
            "",
            &[],
        ),
        ("Unit", "public float", "[SerializeField] private float", "", &[]),
        ("Unit", "public float", "public int", "was float and is now int", both),
        ("Unit", "public Stats[]", "public Stats", "was Stats[] and is now Stats", both),
        ("Unit", "public int Level", "public string Level", "was int and is now string", both),
        ("Stats", "int armour", "Vector3 armour", "Stats.armour was int", both),
        ("Car", "Unit driver", "UnityEngine.Transform driver", "was Unit and is now Transform", &["Assets/Car.prefab"]),
        ("Car", "Unit driver", "Boss driver", "was Unit and is now Boss", &["Assets/Car.prefab"]),
        ("Car", "Unit driver", "Game.Unit driver", "", &[]),
        ("Car", "Unit driver", "Component driver", "", &[]),
        ("Unit", "public float", "public double", "", &[]),
        ("Unit", "Stats[] stats = { }", "System.Collections.Generic.List<Stats> stats", "", &[]),
        ("Unit", "int unsaved", "string unsaved", "", &[]),
        ("Stats", "public int armour;", "public Kind armour; public enum Kind { A }", "", &[]),
        ("Car", "enum Gear { } public Gear", "enum Shift { } public Shift", "", &[]),
        ("Unit", "unsaved", "other", "", &[]),
        ("Unit", "Twice", "Double", "", &[]),
        ("Boss", "class Boss", "class Chief", "", &[]),
    ] {
        let write = closed.write(json!([{"path": format!("Assets/{script}.cs"), "oldText": old, "newText": new}]));
        if users.is_empty() {
            assert_eq!(write.get("broken"), None, "{new}");
        } else {
            assert_eq!(write["broken"][0]["usedBy"], json!(users), "{new}");
            // One declaration has two fields.
            let fields = if old == "public float" { 2 } else { 1 };
            assert_eq!(write["broken"].as_array().unwrap().len(), fields, "{write}");
            assert!(write["broken"][0]["problem"].as_str().unwrap().contains(named), "{write}");
        }
        assert_eq!(closed.revert(&write).get("error"), None);
    }
}

#[test]
fn a_value_counts_that_only_an_override_or_a_former_name_holds() {
    let mut closed = Closed::with(&[]);
    let instance = |source: u32, target: u32, path: &str| {
        let source = format!("guid: {}, type: 3", guid(source));
        format!(
            "%YAML 1.1\n--- !u!1001 &8\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n    \
             - target: {{fileID: {target}, {source}}}\n      propertyPath: {path}\n      value: 2\n  \
             m_SourcePrefab: {{fileID: 100100000, {source}}}\n"
        )
    };
    let unit = r#"class Unit : MonoBehaviour { public float speed; public Stats[] stats; public float 速度;
        [FormerlySerializedAs("hop")] public float jump; }"#;
    let other = component(3, "").replace("%YAML 1.1\n", "").replace("&1", "&2");
    for (number, (path, content)) in (1..).zip([
        ("Unit.cs", unit.to_owned()),
        ("Stats.cs", "[System.Serializable] struct Stats { public float armour; }".into()),
        ("Car.cs", "class Car : MonoBehaviour { public float speed; }".into()),
        // It was saved before the scripts had these fields.
        ("Unit.prefab", component(1, "") + &other),
        ("Variant.prefab", instance(4, 1, "m_Enabled")),
        ("Direct.unity", instance(4, 1, "speed")),
        ("Nested.unity", instance(5, 8 ^ 1, "speed")),
        ("Namesake.unity", instance(4, 2, "speed")),
        ("Inside.prefab", instance(4, 1, "stats.Array.data[0].armour")),
        ("Escaped.unity", instance(4, 1, r#""\u901F\u5EA6""#)),
        ("Former.asset", component(1, "  hop: 2")),
    ]) {
        asset(&closed.project, &format!("Assets/{path}"), number, &content);
    }
    for (script, old, users) in [
        ("Unit", "float speed", &["Assets/Direct.unity", "Assets/Nested.unity"][..]),
        ("Car", "float speed", &["Assets/Namesake.unity"]),
        ("Unit", "Stats[] stats", &["Assets/Inside.prefab"]),
        ("Stats", "float armour", &["Assets/Inside.prefab"]),
        ("Unit", "float 速度", &["Assets/Escaped.unity"]),
        ("Unit", "float jump", &["Assets/Former.asset"]),
    ] {
        let (retyped, removed) = (format!("string {}", old.split_once(' ').unwrap().1), "const int Other = 0".into());
        for new in [retyped, removed] {
            let write = closed.write(json!([{"path": format!("Assets/{script}.cs"), "oldText": old, "newText": new}]));
            assert_eq!(each(&write["broken"], "usedBy"), [json!(users)], "{old} to {new}: {write}");
            closed.revert(&write);
        }
    }
}

#[test]
fn an_unsaved_scene_counts_among_a_scripts_users() {
    let script = "public class Mover : UnityEngine.MonoBehaviour { public float speed; }";
    let Rig { client, .. } = &mut Rig::with(|launch| launch.file("Assets/Mover.cs", script));
    ok(client, "edit_scene", json!({"operations": [{"op": "create", "name": "Car", "component": "Mover"}]}));
    let files = json!([{"path": "Assets/Mover.cs", "oldText": "speed", "newText": "pace"}]);
    let reply = client.call("write_files", json!({"files": files, "timeoutMs": 300_000}));
    assert_eq!(reply["result"]["scripts"], "reloaded");
    assert_eq!(reply["broken"][0]["usedBy"], json!(["SampleScene (open, with unsaved changes)"]), "{reply}");
    assert_eq!(client.call("get_log_by_name", json!({"log_name": reply["logName"]})), reply);
}
