//! What a property's name and value mean in edit_scene, and what get_object_details shows of them.

use crate::scene_editing::try_edit;
use serde_json::{Value, json};
use unitymcp_tests::*;

const SCRIPTS: &str = r#"using System; using System.Collections.Generic; using UnityEngine; using UnityEngine.Events;
public class Lamp : MonoBehaviour {
    [Serializable] public class Cue { public string title; public UnityEvent<int> fired; }
    [Serializable] public class Link { [SerializeReference] public Link next; public int n; }
    [Flags] public enum Sides { Front = 1, Back = 2 }
    public Light bulb; public GameObject gone; public Sides sides; public string note; public List<string> words;
    public AnimationCurve fade; public Gradient glow; public Sprite icon; public Font font;
    public UnityEvent lit; public List<Cue> cues; [SerializeReference] public Link link;
    [SerializeField] float _power; [SerializeField] int _fuse; [SerializeField] List<Cue> _spare = new List<Cue>();
    public float Power { get => _power; set { _power = value; bulb.intensity = value * 2; } }
    public int Fuse => _fuse;
    public List<Cue> Reserves => _spare;
    public float Scratch { get; set; }
    public Bounds Area => new Bounds();
    [Obsolete("Use Power.")] public float Watts { get => 0; set { } }
    [Obsolete("Use Power.", true)] public float Volts { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }
    public static string Heard = "";
    public void Ring() => Heard += "ring ";
    public void Count(int n) => Heard += $"int{n} ";
    public void Dim(float n) => Heard += $"float{n} ";
    public void Say(string text) => Heard += text + " ";
    public void Aim(Light at) => Heard += at.name + " ";
    public int Answer() => 1;
    public void Move(Vector3 to) { }
}"#;

fn rig() -> Rig {
    Rig::with(|launch| {
        launch
            .file("Assets/Lamp.cs", SCRIPTS)
            .file("Packages/manifest.json", r#"{"dependencies": {"com.unity.ugui": "2.0.0"}}"#)
    })
}

#[track_caller]
fn edit(client: &mut Client, operations: Value) -> Value {
    client.ok("edit_scene", json!({ "operations": operations }))
}

/// Makes an object that is named after its component.
fn make(client: &mut Client, components: &[&str]) {
    edit(client, components.iter().map(|name| json!({"op": "create", "name": name, "component": name})).collect());
}

fn try_set(client: &mut Client, component: &str, properties: Value) -> Value {
    let operation = json!({"op": "set", "target": component, "component": component, "properties": properties});
    client.call("edit_scene", json!({ "operations": [operation] }))
}

#[track_caller]
fn set(client: &mut Client, component: &str, properties: Value) -> Value {
    let mut reply = try_set(client, component, properties);
    assert!(reply["error"].is_null(), "{reply}");
    reply["result"][0]["properties"].take()
}

fn read(client: &mut Client, component: &str, member: &str) -> Value {
    client.run(&format!(r#"using UnityEngine.UI; using TMPro; return GameObject.Find("{component}").GetComponent<{component}>().{member};"#))
}

fn details(client: &mut Client, name: impl Into<Value>) -> Value {
    client.ok("get_object_details", json!({"objectName": name.into()}))
}

fn undo(client: &mut Client) {
    edit(client, json!([{"op": "undo"}]));
}

fn colour(r: u8, g: u8, b: u8) -> Value {
    json!({"r": r, "g": g, "b": b, "a": 1})
}

#[track_caller]
fn assert_no_errors(client: &mut Client) {
    assert_eq!(client.ok("get_logs", json!({"types": ["Error", "Exception"]})), json!([]));
}

/// Each row is a component, a name, its value, and C# that is true only while that value is in effect.
#[track_caller]
fn assert_set_and_undone(client: &mut Client, rows: &[(&str, &str, Value, &str)]) {
    for (component, name, value, holds) in rows {
        assert_eq!(set(client, component, json!({ *name: value }))[name], *value, "{name}");
        assert_eq!(read(client, component, holds), true, "{name}");
        undo(client);
        assert_eq!(read(client, component, holds), false, "{name}");
    }
    assert_no_errors(client);
}

#[test]
fn a_plain_name_means_what_it_means_in_csharp() {
    for version in ["2022.3", "6000.5"] {
        let Rig { client, .. } = &mut Rig::with(|launch| {
            launch.version(version).file("Packages/manifest.json", r#"{"dependencies": {"com.unity.ugui": "2.0.0"}}"#)
        });
        make(client, &["Light", "Rigidbody", "Camera"]);
        edit(client, json!([{"op": "create", "name": "Transform", "parent": "Main Camera"}]));
        assert_set_and_undone(
            client,
            &[
                ("Light", "shadows", json!("Soft"), "shadows == LightShadows.Soft"),
                ("Light", "shadows.type", json!("Hard"), "shadows == LightShadows.Hard"),
                (
                    "Rigidbody",
                    "constraints",
                    json!("FreezeRotation"),
                    "constraints == RigidbodyConstraints.FreezeRotation",
                ),
                ("Rigidbody", "constraints", json!(18), "constraints != 0"),
                ("Rigidbody", "drag", json!(2), "drag == 2"),
                ("Rigidbody", "linearDamping", json!(3), "drag == 3"),
                ("Camera", "clearFlags", json!("SolidColor"), "clearFlags == CameraClearFlags.SolidColor"),
                ("Transform", "position", json!({"x": 0, "y": 5, "z": 0}), "localPosition == new Vector3(0, 4, 10)"),
                ("Transform", "Position", json!({"x": 0, "y": 5, "z": 0}), "localPosition == new Vector3(0, 5, 0)"),
            ],
        );
        assert_eq!(set(client, "Camera", json!({"cullingMask": ["Water"]}))["cullingMask"], 16);
    }
}

#[test]
fn a_nested_name_reaches_through_modules_and_structs() {
    let Rig { client, .. } = &mut rig();
    make(client, &["ParticleSystem", "HingeJoint"]);
    let curve = json!({"curve": [[0, 1, 0, 0], [1, 0, 0, 0]], "multiplier": 4});
    assert_set_and_undone(
        client,
        &[
            ("ParticleSystem", "main.startSpeed", json!(2), "main.startSpeed.constant == 2"),
            (
                "ParticleSystem",
                "main.startSpeed",
                json!({"min": 1, "max": 3}),
                "main.startSpeed.mode == ParticleSystemCurveMode.TwoConstants",
            ),
            ("ParticleSystem", "main.startSpeed.constantMax", json!(9), "main.startSpeed.constant == 9"),
            ("ParticleSystem", "emission.rateOverTime", curve, "emission.rateOverTime.curveMultiplier == 4"),
            ("ParticleSystem", "main.startColor", colour(1, 0, 0), "main.startColor.color == Color.red"),
            (
                "ParticleSystem",
                "main.startColor",
                json!({"min": colour(1, 0, 0), "max": colour(0, 0, 1)}),
                "main.startColor.colorMax == Color.blue",
            ),
            (
                "ParticleSystem",
                "main",
                json!({"loop": false, "startSpeed": 7}),
                "main is { loop: false, startSpeed: { constant: 7 } }",
            ),
            ("ParticleSystem", "loop", json!(false), "main.loop == false"),
            ("HingeJoint", "limits.max", json!(45), "limits.max == 45"),
            ("HingeJoint", "limits", json!({"min": -5, "max": 5}), "limits is { min: -5, max: 5 }"),
        ],
    );
    let shown = set(client, "ParticleSystem", json!({"main.startColor": ["red", "#0000FF"]}));
    assert_eq!(shown["main.startColor"]["colorKeys"][1], json!({"color": colour(0, 0, 1), "time": 1}));
    assert_eq!(set(client, "ParticleSystem", shown.clone()), shown);
}

#[test]
fn an_overriding_property_wins_over_the_field_of_its_base_class() {
    let Rig { client, .. } = &mut rig();
    make(client, &["TextMeshProUGUI"]);
    assert_set_and_undone(
        client,
        &[
            ("TextMeshProUGUI", "color", colour(1, 0, 0), "color == Color.red"),
            ("TextMeshProUGUI", "Color", colour(1, 0, 0), "color == Color.red"),
            ("TextMeshProUGUI", "m_fontColor", colour(1, 0, 0), "color == Color.red"),
        ],
    );
}

#[test]
fn a_number_that_is_stored_as_a_curve_is_set_and_read_back_as_it_is_in_effect() {
    let Rig { client, .. } = &mut rig();
    make(client, &["AudioSource"]);
    assert_set_and_undone(client, &[("AudioSource", "spatialBlend", json!(0.5), "spatialBlend == 0.5f")]);
    assert_eq!(set(client, "AudioSource", json!({"spatialBlend": 3}))["spatialBlend"], 1);
}

#[test]
fn no_getter_that_makes_a_copy_is_called() {
    let Rig { client, .. } = &mut rig();
    make(client, &["MeshRenderer", "MeshFilter", "TextMeshProUGUI"]);
    edit(client, json!([{"op": "material", "name": "Red"}]));
    for (component, name, value) in [
        ("MeshRenderer", "material", "Red"),
        ("MeshRenderer", "materials[1]", "Default-Material"),
        ("MeshFilter", "mesh", "Sphere"),
        ("TextMeshProUGUI", "fontMaterial", "Red"),
    ] {
        assert_eq!(set(client, component, json!({ name: value }))[name]["name"], value);
    }
    assert_failure(
        &try_set(client, "MeshRenderer", json!({"material.color": "red"})),
        "failed",
        "the object that it refers to",
    );
    assert_eq!(client.run("Resources.FindObjectsOfTypeAll<Object>().Count(made => made is Material or Mesh && !EditorUtility.IsPersistent(made))"), 0);
    assert_failure(&try_set(client, "TextMeshProUGUI", json!({"outlineWidth": 0.2})), "failed", "a copy of a material");
    assert_eq!(read(client, "TextMeshProUGUI", "fontSharedMaterial")["path"], "Assets/Materials/Red.mat");
    assert_no_errors(client);
}

#[test]
fn a_scene_that_a_setter_changes_unseen_is_not_closed_as_if_it_were_saved() {
    const SETTINGS: &str = r#"using UnityEngine; public class Settings : ScriptableObject {
        [SerializeField] float view;
        public float View { get => view; set => Camera.main.fieldOfView = view = value; } }"#;
    let Rig { client, .. } = &mut Rig::with(|launch| launch.file("Assets/Settings.cs", SETTINGS));
    let asset = "Assets/Settings.asset";
    edit(client, json!([{"op": "create_asset", "type": "Settings", "path": asset}, {"op": "save_scene"}]));
    let set = |view: u32| json!({"op": "set", "target": asset, "properties": {"View": view}});
    let assert_is_kept = |client: &mut Client| {
        assert_failure(&try_edit(client, json!([{"op": "new_scene"}])), "failed", "unsaved");
        edit(client, json!([{"op": "save_scene"}]));
    };
    edit(client, json!([set(20)]));
    assert_is_kept(client);
    assert_failure(&try_edit(client, json!([set(30), {"op": "delete", "target": "Nobody"}])), "failed", "own setter");
    assert_is_kept(client);
}

#[test]
fn what_a_setter_does_to_other_objects_is_undone_and_saved_as_overrides() {
    let Rig { client, .. } = &mut rig();
    make(client, &["Light", "Lamp", "ToggleGroup", "Toggle", "Slider"]);
    edit(
        client,
        json!([
            {"op": "set", "target": "Light", "parent": "Lamp"},
            {"op": "set", "target": "Lamp", "component": "Lamp", "properties": {"bulb": "Light"}},
            {"op": "save_prefab", "target": "Lamp", "path": "Assets/Lamp.prefab"},
            {"op": "set", "target": "Toggle", "component": "Toggle", "properties": {"group": "ToggleGroup", "isOn": true}},
            {"op": "create", "name": "Other", "component": "Toggle", "properties": {"group": "ToggleGroup"}},
        ]),
    );
    edit(client, json!([{"op": "set", "target": "Other", "component": "Toggle", "properties": {"isOn": true}}]));
    assert_eq!(read(client, "Toggle", "isOn"), false);
    undo(client);
    assert_eq!(read(client, "Toggle", "isOn"), true);

    assert_set_and_undone(client, &[("Lamp", "Power", json!(4), "bulb.intensity == 8")]);
    assert_failure(&try_set(client, "Lamp", json!({"Power": 4, "zzz": 1})), "failed", "no property");
    // On a project's script, any spelling but the C# one is the Inspector's, and sets the field alone.
    set(client, "Lamp", json!({"power": 5}));
    assert_eq!(read(client, "Light", "intensity"), 1);
    assert_eq!(details(client, "Light")["components"][0]["overrides"], Value::Null);

    let listener = json!({"target": "Lamp", "method": "Dim", "state": "EditorAndRuntime"});
    set(client, "Slider", json!({"onValueChanged": listener}));
    assert_eq!(set(client, "Slider", json!({"Value": 50, "maxValue": 100}))["Value"], 50);
    assert_eq!(client.run("Lamp.Heard"), "");

    set(client, "Lamp", json!({"Power": 3}));
    edit(
        client,
        json!([
            {"op": "set", "target": "Light", "position": [0, 1, 0], "layer": "Water"},
            {"op": "save_scene"}, {"op": "new_scene"}, {"op": "open_scene", "path": "Assets/Scenes/SampleScene.unity"},
        ]),
    );
    assert_eq!(read(client, "Light", "intensity"), 6);
    let light = details(client, "Light");
    assert_eq!(
        (&light["components"][0]["overrides"], &light["overrides"]),
        (&json!(["m_Intensity"]), &json!(["m_Layer", "m_LocalPosition"]))
    );
    assert_eq!(details(client, "Lamp")["components"][0]["overrides"], json!(["_power"]));
    edit(
        client,
        json!([
            {"op": "set", "target": "Light", "name": "Bulb"},
            {"op": "add_component", "target": "Bulb", "component": "Rigidbody"},
        ]),
    );
    let bulb = details(client, "Bulb");
    assert_eq!(bulb["overrides"][0], "m_Name");
    assert_eq!(each(&bulb["components"], "addedToInstance"), [Value::Null, json!(true)]);
}

#[test]
fn a_member_that_would_not_keep_its_value_is_refused() {
    let Rig { client, .. } = &mut rig();
    make(client, &["Lamp", "Rigidbody", "ParticleSystem", "Light"]);
    for (component, name, value, wanted) in [
        ("Lamp", "Scratch", json!(1), "not saved"),
        ("Rigidbody", "detectCollisions", json!(false), "not saved"),
        ("Lamp", "Watts", json!(1), "no effect. It is obsolete: Use Power."),
        ("Lamp", "Volts", json!(1), "no longer supports it. Use Power."),
        ("Lamp", "Area.center", json!([1, 2, 3]), "read-only"),
        ("Lamp", "Power", json!(1), "threw NullReferenceException"),
        ("Lamp", "name", json!("x"), "the operation's own field"),
        ("Lamp", "transform.position", json!([1, 2, 3]), "no property"),
        ("Rigidbody", "constraints", json!(1), "one of None"),
        ("Light", "shadows", json!("Sofft"), "one of None, Hard, Soft"),
        ("ParticleSystem", "main.startSped", json!(1), "The nearest: startSpeed"),
        ("ParticleSystem", "mian.loop", json!(true), "The nearest: main"),
        ("ParticleSystem", "main.startSpeed", json!({"from": 1}), "{min,max}"),
        ("ParticleSystem", "main", json!(1), "an object with members"),
        ("Lamp", "fade", json!([[0, 1], [0, 2]]), "different times"),
        ("Lamp", "fade", json!([1, 2]), "[time,value]"),
        ("Lamp", "glow", json!(vec!["red"; 9]), "1 to 8 keys"),
        ("Lamp", "icon", json!("Knb"), "Built in: Knob"),
    ] {
        assert_failure(&try_set(client, component, json!({ name: value })), "failed", wanted);
    }
    assert_eq!((read(client, "Lamp", "Scratch"), read(client, "Lamp", "Power")), (json!(0), json!(0)));
    assert_eq!(read(client, "Rigidbody", "detectCollisions"), true);
    // A property with no setter leaves the name to its field.
    assert_eq!(set(client, "Lamp", json!({"Fuse": 3}))["Fuse"], 3);

    client.ok("set_play_mode", json!({"state": "playing"}));
    assert_eq!(set(client, "Lamp", json!({"Scratch": 2}))["Scratch"], 2);
}

#[test]
fn a_listener_is_checked_against_its_signature_and_is_called_in_play_mode() {
    let Rig { client, .. } = &mut rig();
    make(client, &["Lamp", "Button", "Light"]);
    let to = |method: &str, argument: Value| json!({"target": "Lamp", "method": method, "argument": argument});
    set(
        client,
        "Button",
        json!({"onClick": [to("Count", json!(2)), to("Dim", json!(3)), to("Lamp.Say", json!("hi")), to("Aim", json!("Light"))]}),
    );
    set(client, "Button", json!({"onClick": {"target": "Light", "method": "intensity", "argument": 5}}));
    let wired =
        set(client, "Button", json!({"onClick": {"target": "Light", "method": "SetActive", "argument": false}}));
    assert_eq!(each(&wired["onClick"], "method"), ["Count", "Dim", "Say", "Aim", "set_intensity", "SetActive"]);
    let by_fields =
        json!({"target": details(client, "Lamp")["components"][0]["id"], "methodName": "Ring", "mode": "Void"});
    set(
        client,
        "Lamp",
        json!({
            "lit.persistentCalls.calls": [by_fields],
            "cues": [{"fired": [{"target": "Lamp", "method": "Count"}]}],
            "Reserves[0].fired[0]": {"target": "Lamp", "method": "Ring"},
        }),
    );
    for (listener, wanted) in [
        (json!({"target": "Lamp", "method": "Rign"}), "The nearest: Ring"),
        (json!({"target": "Lamp", "method": "Count"}), "Void Lamp.Count(Int32)"),
        (to("Count", json!(1.5)), "Void Lamp.Count(Int32)"),
        (to("Move", json!([1, 2, 3])), "Lamp.Move(Vector3)"),
        (json!({"target": "Lamp", "method": "Answer"}), "returns void"),
        (to("Aim", json!("Button")), "takes a Light"),
        (json!({"method": "Ring"}), "a listener such as"),
        (json!("Ring"), "a listener such as"),
    ] {
        assert_failure(&try_set(client, "Button", json!({ "onClick": listener })), "failed", wanted);
    }

    client.ok("set_play_mode", json!({"state": "playing"}));
    let heard = client.run(
        r#"var lamp = GameObject.Find("Lamp").GetComponent<Lamp>(); var light = GameObject.Find("Light").GetComponent<Light>();
        GameObject.Find("Button").GetComponent<UnityEngine.UI.Button>().onClick.Invoke();
        lamp.lit.Invoke(); lamp.cues[0].fired.Invoke(7); lamp.Reserves[0].fired.Invoke(0);
        return $"{Lamp.Heard}{light.intensity} {light.gameObject.activeSelf}";"#,
    );
    assert_eq!(heard, "int2 float3 hi Light ring int7 ring 5 False");
}

#[test]
fn whatever_is_shown_is_taken_back_and_changes_nothing() {
    let Rig { client, .. } = &mut rig();
    edit(
        client,
        json!([{"op": "create", "name": "Lamp", "primitive": "Cube", "component": "Lamp"}, {"op": "create", "name": "Doomed", "component": "Light"}]),
    );
    let others = ["HingeJoint", "Light", "Camera", "AudioSource", "ParticleSystem", "Slider", "TextMeshProUGUI"];
    edit(
        client,
        others.iter().map(|name| json!({"op": "add_component", "target": "Lamp", "component": name})).collect(),
    );
    let written = set(
        client,
        "Lamp",
        json!({
            "gone": "Doomed", "sides": -1, "note": "x".repeat(300), "words": vec!["word"; 30], "icon": "UI/Skin/Knob.psd", "font": "LegacyRuntime",
            "fade": {"keys": [[2, 1], [0, 0]], "postWrapMode": "Loop"}, "glow": {"colorKeys": [{"color": "red", "time": 0.5}], "mode": "Fixed"},
            "lit": [{"target": "Doomed", "method": "SetActive", "argument": true}, {"target": "Lamp", "method": "Aim", "argument": "Lamp", "state": "Off"}],
        }),
    );
    assert_eq!(written["fade"]["keys"], json!([[0, 0, 0, 0.5], [2, 1, 0.5, 0]]));
    assert_eq!((&written["icon"]["name"], &written["font"]["type"]), (&json!("Knob"), &json!("Font")));
    client.run(
        r#"Object.DestroyImmediate(GameObject.Find("Doomed")); var lamp = GameObject.Find("Lamp").GetComponent<Lamp>();
        lamp.link = new Lamp.Link { n = 4 }; lamp.link.next = lamp.link;
        lamp.GetComponent<Renderer>().sharedMaterials = new Material[40];"#,
    );
    let reply = client.call("get_object_details", json!({"objectName": "Lamp"}));
    assert!(reply["note"].as_str().unwrap().contains("8 more materials"), "{reply}");
    let components = reply["result"]["components"].as_array().unwrap();
    let hidden = |name: &str| components.iter().any(|part| part["properties"].get(name).is_some());
    assert!(hidden("m_Constraints") && hidden("m_ConnectedBody") && !hidden("m_GameObject"));
    for part in components {
        let whole = details(client, part["id"].clone());
        for shown in [part, &whole] {
            edit(client, json!([{"op": "set", "target": part["id"], "properties": shown["properties"]}]));
            assert_eq!(details(client, part["id"].clone()), whole);
        }
    }
    for cut in [json!({"words": ["word", "[3 more]"]}), json!({"note": "y… [100 more characters]"})] {
        assert_failure(&try_set(client, "Lamp", cut), "failed", "a reply left out");
    }
    assert_no_errors(client);
}

#[test]
fn a_material_gets_its_keywords_and_old_names_lead_to_the_live_ones() {
    let Rig { client, .. } = &mut Rig::start();
    client.run(r#"Simulator.ImportedAssets.Add(new Texture2D(1, 1), "Assets/Bumps.png");"#);
    for (pipeline, blend, keyword, tint, gloss) in [
        ("BuiltIn", json!({"_Mode": 2}), "_ALPHABLEND_ON", "_Color", "_Glossiness"),
        ("Universal", json!({"Surface": 1}), "_SURFACE_TYPE_TRANSPARENT", "_BaseColor", "_Smoothness"),
    ] {
        client.run(&format!("Simulator.Rendering.Pipeline = Simulator.Pipeline.{pipeline};"));
        let path = format!("Assets/Materials/{pipeline}.mat");
        let values = json!({"_Color": "red", "_Glossiness": 0.25, "_MainTex": "Assets/Bumps.png", "Normal Map": "Assets/Bumps.png", "emissionColor": [2, 1, 0], "_SpecularHighlights": false});
        let made = edit(client, json!([{"op": "material", "name": pipeline, "properties": values}]));
        assert_eq!(
            made[0]["properties"]["shaderKeywords"],
            json!(["_EMISSION", "_NORMALMAP", "_SPECULARHIGHLIGHTS_OFF"])
        );
        let shown = details(client, path.clone())["properties"].take();
        assert_eq!((&shown[tint], &shown[gloss]), (&colour(1, 0, 0), &json!(0.25)));
        assert_eq!(shown[if pipeline == "Universal" { "_BaseMap" } else { "_MainTex" }]["path"], "Assets/Bumps.png");

        let change = |client: &mut Client, properties: &Value| {
            edit(client, json!([{"op": "set", "target": path, "properties": properties}]))[0]["properties"].take()
        };
        assert!(change(client, &blend)["shaderKeywords"].as_array().unwrap().contains(&json!(keyword)));
        assert_eq!(change(client, &json!({"_ZWrite": 1}))["_ZWrite"], 0);
        assert_eq!(client.run(&format!(r#"AssetDatabase.LoadAssetAtPath<Material>("{path}").renderQueue"#)), 3000);
        undo(client);
        change(client, &shown);
        assert_eq!(details(client, path.clone())["properties"], shown);
    }
    let queued = edit(
        client,
        json!([{"op": "material", "name": "Late", "shader": "Standard", "properties": {"renderQueue": 2100}}]),
    );
    assert_eq!(queued[0]["properties"]["renderQueue"], 2100);
    assert_eq!(client.run("Resources.FindObjectsOfTypeAll<MaterialEditor>().Length"), 0);
}

#[test]
fn what_an_importer_made_is_not_changed() {
    let Rig { client, .. } = &mut Rig::start();
    client.run(
        r#"Simulator.ImportedAssets.Add(new Mesh { name = "Body" }, "Assets/Car.fbx");
        Simulator.ImportedAssets.Add(new Material(Shader.Find("Standard")) { name = "Paint" }, "Assets/Car.fbx");"#,
    );
    for (target, properties) in
        [("Assets/Car.fbx#Paint", json!({"color": "red"})), ("Assets/Car.fbx", json!({"subMeshCount": 2}))]
    {
        let reply = client
            .call("edit_scene", json!({"operations": [{"op": "set", "target": target, "properties": properties}]}));
        assert_failure(&reply, "failed", "the next import");
    }
}
