//! Changing the code of a running game: detours, hot reload and `trace`.

use serde_json::json;
use std::fs;
use std::time::{Duration, SystemTime};
use unitymcp_compiler::project::Project;
use unitymcp_tests::{Rig, Sandbox, write_file};

const DETOUR: &str = r#"var detour = typeof(UnityMCP.McpRefusal).Assembly.GetType("UnityMCP.Host.Detour");"#;

#[test]
fn an_internal_call_is_redirected_until_a_mark_says_that_the_trial_crashed() {
    let stand_in = "public static class StandIn { public static int One() => -1; public static int Two() => -2; }";
    let mut rig = Rig::with(|launch| launch.file("Assets/StandIn.cs", stand_in));
    let counts = rig.client.run(&format!(
        r#"{DETOUR}
        var internalCall = typeof(Environment).GetProperty("ProcessorCount").GetMethod;
        IDisposable Redirect(string to) => (IDisposable)detour.GetMethod("Redirect")
            .Invoke(null, new object[] {{ internalCall, typeof(StandIn).GetMethod(to) }});
        Func<int> count = () => Environment.ProcessorCount;
        int before = count(), first, second;
        using (Redirect("One")) {{ first = count(); Redirect("Two"); second = count(); }}
        return new[] {{ first, second, count() - before }};"#
    ));
    assert_eq!(counts, json!([-1, -2, 0]));

    let version = rig.client.run("return Application.unityVersion;");
    rig.editor.write(&format!("Library/UnityMCP/detour-trial-{}", version.as_str().unwrap()), "");
    rig.editor.reload();
    let why = rig.client.run(&format!(r#"{DETOUR} return detour.GetProperty("WhyUnavailable").GetValue(null);"#));
    assert!(why.as_str().unwrap().contains("once stopped"), "{why}");
}

/// Each `#` is a place for an expression over `n` and the private `seed`.
const GAME: &str = r#"using System; using System.Collections.Generic; using System.Linq; using System.Threading.Tasks;
namespace Space {
public class Shape { protected int seed = 3; public virtual int Area(int n) { return #; } }
public struct Pair { int seed; public int Add(int n) { seed += 2; return #; } }
public class Game : Shape {
    public static int Kept;
    static Game game = new Game();
    int Tiny(int n) => #;
    int Between(int n) => Tiny(n);
    int Property { get { int n = 4; return #; } }
    public override int Area(int n) { return #; }
    int Lambda(int k) { return new[] { 1, k }.Sum(n => #); }
    IEnumerable<int> Steps(int n) { yield return #; yield return this.Tiny(n); }
    async Task<int> Later(int n) { await Task.CompletedTask; return #; }
    static int Generic<T>() { return 1; }
    public static string All() => string.Join(" ", game.Between(2), game.Property, ((Shape)game).Area(5),
        new Shape().Area(6), new Pair().Add(7), game.Lambda(8), game.Steps(9).Sum(), game.Later(10).Result);
    //more
} }"#;

fn game(random: &mut fastrand::Rng) -> String {
    let mut expression = || {
        let number = random.u8(1..9);
        [
            "n".to_owned(),
            format!("n * {number}"),
            format!("seed - {number}"),
            format!("$\"{{seed * n}}\".Length + {number}"),
        ][random.usize(..4)]
        .clone()
    };
    GAME.split('#').map(str::to_owned).reduce(|text, next| text + &expression() + &next).unwrap()
}

fn write(rig: &mut Rig, script: &str) -> serde_json::Value {
    rig.client.ok("write_files", json!({"files": [{"path": "Assets/Game.cs", "content": script}]}))
}

#[test]
fn a_patched_game_keeps_its_state_and_computes_what_a_recompiled_one_does() {
    let random = &mut fastrand::Rng::with_seed(1);
    let first = game(random);
    let mut versions: Vec<String> = (0..12).map(|_| game(random)).collect();
    versions.push(first.replace("//more", "int Twice(int n) => 2 * n + seed;").replace("=> Tiny(n)", "=> Twice(n)"));
    versions.push(first.clone());
    // Unity's own compile of each version, in a namespace of its own, is the measure.
    let recompiled = versions.iter().enumerate().map(|(index, text)| {
        text[text.find("namespace").unwrap()..].replace("namespace Space", &format!("namespace Version{index}"))
    });
    let measure = format!("{}{}", GAME.lines().next().unwrap(), String::from_iter(recompiled));
    let mut rig = Rig::with(|launch| launch.file("Assets/Game.cs", &first).file("Assets/Measure.cs", &measure));
    rig.client.ok("set_play_mode", json!({"state": "playing"}));
    rig.client.run("Space.Game.Kept = 7; return Space.Game.All();");
    for (index, version) in versions.iter().enumerate() {
        let reply = write(&mut rig, version);
        assert_eq!(reply["scripts"], "patched", "{reply}\n{version}");
        let both = rig.client.run(&format!("return new[] {{ Space.Game.All(), Version{index}.Game.All() }};"));
        assert_eq!(both[0], both[1], "{version}");
    }
    assert_eq!(rig.client.run("return Space.Game.Kept;"), 7);

    let reply = write(&mut rig, &first.replace("return 1;", "return 2;"));
    assert_eq!(reply["scripts"], "reloaded", "{reply}");
    assert!(reply["notPatched"].as_str().unwrap().contains("Game.Generic is generic"), "{reply}");

    let tuned = first.replace("return 1;", "return 2;").replace("string.Join(\" \"", "string.Join(\"+\"");
    let reply = write(&mut rig, &tuned);
    assert_eq!((&reply["scripts"], &reply["methods"]), (&json!("patched"), &json!(["Game.All"])), "{reply}");
    rig.client.ok("set_play_mode", json!({"state": "stopped"}));
    unitymcp_tests::eventually("Unity compiles the patched script", || {
        rig.client.execute("return Space.Game.All();")["result"].as_str().is_some_and(|all| all.contains('+'))
    });
}

const TRAPS: &str = r#"using System; using System.Collections; using System.Threading; using UnityEngine;
public class Traps : MonoBehaviour {
    int field = 1;
    public Traps() { field = 2; }
    public event Action Raised;
    public static int Seen;
    static int Tiny() => 3;
    static void Loop() { while (Seen >= 0) { Seen = Tiny(); Thread.Sleep(1); } }
    public static void Begin() { new Thread(Loop) { IsBackground = true }.Start(); }
    static int Small() => 4;
    static int Generic<T>() => Small();
    public override string ToString() { return base.ToString() + 5; }
    public int Raise() { Raised?.Invoke(); return 6; }
    public struct Point { int x; public Vector3 At() { return new Vector3(x, 7, 0); } }
    IEnumerator Steps() { yield return 8; }
    //more
}"#;

#[test]
fn what_a_patch_cannot_reach_is_named_and_every_trap_brings_a_reload() {
    let mut rig = Rig::with(|launch| launch.file("Assets/Game.cs", TRAPS));
    rig.client.ok("set_play_mode", json!({"state": "playing"}));
    let reply = write(&mut rig, &TRAPS.replace("return 8", "return 9"));
    assert!(reply["keepsOldCode"].to_string().contains("Traps.Steps that has begun"), "{reply}");
    let reply = write(&mut rig, &TRAPS.replace("return 6", "return 60"));
    assert_eq!((&reply["restored"], &reply["methods"]), (&json!(["Traps.Steps"]), &json!(["Traps.Raise"])));
    let raised = "var traps = new GameObject().AddComponent<Traps>(); int heard = 0; traps.Raised += () => heard++;
        return traps.Raise() + heard;";
    assert_eq!(rig.client.run(raised), 61);

    let mut script = TRAPS.to_owned();
    for (old, new, reason) in [
        ("field = 1", "field = 0", "outside a method's body"),
        ("field = 2", "field = 0", "outside a method's body"),
        ("=> 3", "=> 0", "Traps.Begin starts a thread"),
        ("=> 4", "=> 0", "the generic Traps.Generic"),
        ("+ 5", "+ 0", "uses `base`"),
        ("x, 7", "x, 0", "struct"),
        ("//more", "void Update() { }", "outside a method's body"),
    ] {
        script = script.replace(old, new);
        let reply = write(&mut rig, &script);
        assert!(reply["scripts"] == "reloaded" && reply["notPatched"].to_string().contains(reason), "{old}: {reply}");
    }
}

const FALLER: &str = "using UnityEngine;
public class Faller : MonoBehaviour {
    float height = 10;
    void Update() { Fall(Time.deltaTime); }
    void Fall(float step) {
        float drag = Time.time > 3 ? 0 : 1;
        height -= step / drag;
    }
}";

#[test]
fn a_value_that_goes_wrong_after_three_seconds_is_found_in_one_call() {
    let mut rig = Rig::with(|launch| launch.file("Assets/Faller.cs", FALLER));
    rig.client.run(r#"new GameObject("Faller").AddComponent<Faller>();"#);
    let point = json!({"file": "Faller.cs", "line": 7, "when": "float.IsInfinity(step / drag)"});
    let report = rig.client.ok("play_test", json!({"seconds": 3.5, "trace": [point]}));
    let variables = &report["trace"][0]["variables"];
    assert_eq!(variables["drag"], 0, "{report}");
    assert!(variables["height"].as_f64().unwrap() < 8.0 && variables["step"].as_f64().unwrap() > 0.0, "{report}");
    assert_eq!(rig.editor.read("Assets/Faller.cs"), FALLER);

    let never = json!({"file": "Faller.cs", "line": 7, "when": "false"});
    let report = rig.client.ok("play_test", json!({"seconds": 0.2, "trace": [never]}));
    assert!(report["notes"].to_string().contains("after the first scene's Awake"), "{report}");

    let reply = rig.client.call("play_test", json!({"trace": [{"file": "Assets/Faller.cs", "line": 3}]}));
    unitymcp_tests::assert_failure(&reply, "failed", "no statement begins on line 3");
    assert!(!reply.to_string().contains("0 hits"), "{reply}");
    let reply = rig.client.call("play_test", json!({"trace": [{"file": "Faler.cs", "line": 7}]}));
    unitymcp_tests::assert_failure(&reply, "not_run", "The nearest: Assets/Faller.cs");
}

#[test]
fn a_compile_that_patches_also_imports_the_other_files_that_changed() {
    let mut rig = Rig::with(|launch| launch.file("Assets/Game.cs", TRAPS));
    rig.client.ok("set_play_mode", json!({"state": "playing"}));
    rig.client.run("Traps.Seen = 7;");
    rig.editor.write("Assets/Game.cs", &TRAPS.replace("return 6", "return 60"));
    rig.editor.write("Assets/水 面/Water.shader", "Shader \"Water\" {\n#error No tide\n}\n");
    let reply = rig.client.call("compile", json!({}));
    assert_eq!(reply["result"]["scripts"], "patched", "{reply}");
    assert_eq!(unitymcp_tests::each(&reply["diagnostics"], "message"), ["No tide"], "{reply}");

    rig.editor.write("Assets/水 面/Water.shader", "Shader \"Water\" {\n}\n");
    let reply = rig.client.call("compile", json!({}));
    assert_eq!((&reply["result"]["scripts"], reply.get("diagnostics")), (&json!("patched"), None), "{reply}");
    assert_eq!(rig.client.run("return Traps.Seen;"), 7);
}

#[test]
fn a_compile_in_play_mode_leaves_unity_with_the_assets_that_are_on_disk() {
    let mut rig = Rig::with(|launch| launch.file("Assets/Game.cs", TRAPS).file("Assets/Old/Note.txt", ""));
    rig.client.ok("set_play_mode", json!({"state": "playing"}));
    let (project, mut version) = (rig.editor.project.clone(), 60);
    let mut compile_after = |change: &dyn Fn(), scripts: &str, assets: &[&str]| {
        version += 1;
        rig.editor.write("Assets/Game.cs", &TRAPS.replace("return 6", &format!("return {version}")));
        change();
        let result = rig.client.ok("compile", json!({}));
        assert_eq!(result["scripts"], scripts, "{result}");
        assert_eq!(result["notPatched"].to_string().contains("deleted or moved"), scripts == "reloaded", "{result}");
        let known =
            r#"AssetDatabase.GetAllAssetPaths().Where(path => path.EndsWith("Note.txt")).OrderBy(path => path)"#;
        assert_eq!(rig.client.run(known), json!(assets));
        assert_eq!(rig.client.run("new GameObject().AddComponent<Traps>().Raise()"), version);
    };
    let (streamed, moved) = ("Assets/StreamingAssets/Note.txt", "Assets/New/Note.txt");
    compile_after(&|| write_file(project.join(streamed), ""), "patched", &["Assets/Old/Note.txt", streamed]);
    let move_folder = || fs::rename(project.join("Assets/Old"), project.join("Assets/New")).unwrap();
    compile_after(&move_folder, "reloaded", &[moved, streamed]);
    compile_after(&|| fs::remove_file(project.join(streamed)).unwrap(), "reloaded", &[moved]);
    compile_after(&|| (), "patched", &[moved]);
}

/// The simulator imports every changed file when it is asked for one, so this looks at the list itself.
#[test]
fn each_changed_file_but_a_script_is_listed_for_import() {
    let sandbox = Sandbox::default();
    let root = sandbox.empty_project("Game");
    let files = ["Assets/StreamingAssets/Deep/A.cs", "Assets/Art/B.png", "Assets/C.cs", "Assets/D~/E", "Assets/F.tmp"];
    files.into_iter().for_each(|path| write_file(root.join(path), ""));
    write_file(root.join("Packages/own/package.json"), r#"{"name": "com.own"}"#);
    let folders = ["Assets", "Assets/StreamingAssets", "Assets/StreamingAssets/Deep", "Assets/Art"];
    let others = ["Packages/com.own/package.json", "Packages/com.cached/A.png", "Packages/com.own/Gone.png"];
    let imported = Vec::from_iter([&files[..3], &folders, &others].concat().into_iter().map(str::to_owned));
    let project = Project::new(root.clone());
    let changes = project.assets_changed_since(SystemTime::UNIX_EPOCH, &imported);
    assert_eq!(Vec::from_iter(changes.changed), [files[1], files[0], others[0]]);
    assert_eq!(changes.deleted.unwrap(), others[2]);

    let later = SystemTime::now() + Duration::from_secs(60);
    assert!(project.assets_changed_since(later, &imported).changed.is_empty());
    write_file(root.join("Assets/Art/Moved/G.png"), "");
    fs::File::open(root.join("Assets/Art")).unwrap().set_modified(later).unwrap();
    let changes = project.assets_changed_since(later, &imported);
    assert_eq!(Vec::from_iter(changes.changed), ["Assets/Art/Moved", "Assets/Art/Moved/G.png"]);
}
