//! `check_scripts`, the early errors of `write_files`, and the warning about scripts that Unity has not seen.

use crate::compile_play_test::{call, ok};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};
use unitymcp_tests::*;

const PLAYER: &str = "public class Player { public static int Speed() { return Core.Base + 1; } }";

fn two_assemblies(launch: Launch) -> Launch {
    launch
        .file("Assets/Core/Core.asmdef", r#"{"name": "Core"}"#)
        .file("Assets/Core/Core.cs", "public class Core { public static int Base = 1; }")
        .file("Assets/Player.cs", PLAYER)
}

fn check(client: &mut Client) -> Value {
    call(client, "check_scripts", json!({}))
}

fn write(client: &mut Client, path: &str, content: &str) -> Value {
    call(client, "write_files", json!({"files": [{"path": path, "content": content}]}))
}

#[track_caller]
fn assert_clean(client: &mut Client) {
    assert_eq!(check(client), json!({"result": {"scripts": "clean"}}));
}

fn errors(reply: &Value) -> BTreeSet<String> {
    let all = reply["diagnostics"].as_array().into_iter().flatten();
    let place =
        |found: &Value| format!("{}:{}:{}", found["file"].as_str().unwrap_or(""), found["line"], found["column"]);
    all.filter(|found| found["severity"] == "error")
        .map(|found| format!("{} {} {}", place(found), found["code"], found["message"]))
        .collect()
}

fn warning(client: &mut Client) -> String {
    client.call("query", json!({"query": "Player.Speed()"}))["warning"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_write_gets_its_errors_before_unity_builds_and_no_reply_passes_old_code_off_as_new() {
    let Rig { mut client, editor, sandbox: _sandbox } = Rig::with(|launch| two_assemblies(launch.version("6000.0")));
    let (client, builds) = (&mut client, || editor.log().matches("Requested script compilation").count());
    assert_clean(client);
    assert_eq!(warning(client), "");
    let before = builds();

    let reply = write(client, "Assets/Player.cs", &PLAYER.replace("+ 1", "+ nothing"));
    assert_failure(&reply, "failed", "The files were written, but Unity has not imported them");
    assert_eq!(
        reply["diagnostics"],
        json!([{"severity": "error", "code": "CS0103", "file": "Assets/Player.cs", "line": 1, "column": 70,
            "message": "The name 'nothing' does not exist in the current context"}])
    );
    assert!(editor.read("Assets/Player.cs").contains("nothing"));
    assert_eq!(
        client.call("get_log_by_name", json!({"log_name": reply["logName"]}))["diagnostics"],
        reply["diagnostics"]
    );
    assert!(warning(client).starts_with("Assets/Player.cs has changed since Unity compiled"));

    let slide = "public class Slide { void Go(UnityEngine.Rigidbody body) { body.drag = 1; } }";
    editor.write("Assets/Player.cs", PLAYER);
    let reply = write(client, "Assets/New/Slide.cs", slide);
    assert_failure(&reply, "failed", "would stop at a dialog");
    assert_eq!(each(&reply["diagnostics"], "replacement"), ["linearDamping"]);
    assert_eq!(builds(), before);

    let reply = write(client, "Assets/New/Slide.cs", &slide.replace("drag", "linearDamping"));
    assert_eq!(reply["result"]["scripts"], "reloaded", "{reply}");
    assert_eq!(warning(client), "");

    // By other means: an edit, the same text saved again, and a deletion.
    editor.write("Assets/Core/Core.cs", "public class Core { public static int Base = 2; }");
    eventually("the edit is noticed", || warning(client).starts_with("Assets/Core/Core.cs has changed"));
    editor.write("Assets/Core/Core.cs", "public class Core { public static int Base = 1; }");
    eventually("the old text is known again", || warning(client).is_empty());
    fs::remove_file(editor.project.join("Assets/New/Slide.cs")).unwrap();
    eventually("the deletion is noticed", || warning(client).starts_with("Assets/New/Slide.cs has changed"));

    // The first script in a folder of other things, and in a new folder within one.
    for script in ["Assets/Art/Deep/First.cs", "Assets/Sounds/New/Second.cs"] {
        ["Assets/Art/Deep/a.txt", "Assets/Sounds/b.txt"].into_iter().for_each(|asset| editor.write(asset, ""));
        client.ok("compile", json!({"timeoutMs": 300_000}));
        assert_eq!(warning(client), "");
        editor.write(script, "");
        eventually(script, || warning(client).starts_with(script));
    }
}

#[test]
fn it_works_with_unity_closed_and_says_when_it_cannot_know() {
    let settings = "PlayerSettings:\n  productName: A\n  scriptingDefineSymbols:\n    Standalone: ONE\n";
    let Rig { mut client, mut editor, sandbox } = Rig::with(|launch| {
        two_assemblies(launch)
            .file("Assets/csc.rsp", "-define:TWO")
            .file("ProjectSettings/ProjectSettings.asset", settings)
    });
    eventually("the configuration is on record", || !editor.read("Library/UnityMCP/built-with.json").is_empty());
    editor.quit();
    let client = &mut client;
    assert_clean(client);

    let guarded = "\u{feff}// 検証\r\n#if ONE && TWO\r\nclass 壊 { int a = \"\"; }\r\n#endif\r\n";
    let reply = write(client, "Assets/検証 (1).cs", guarded);
    assert_failure(&reply, "failed", "The files were written");
    assert!(errors(&reply).first().unwrap().starts_with("Assets/検証 (1).cs:3:19 \"CS0029\""), "{reply}");
    assert_eq!(write(client, "Assets/検証 (1).cs", "")["result"]["scripts"], "notCompiled");

    editor.write("ProjectSettings/ProjectSettings.asset", &settings.replace("Name: A", "Name: B"));
    editor.write("Assets/Core/Core.asmdef", r#"{"name": "Core"}"#);
    editor.write("Assets/Skipped~/Broken.cs", "class {");
    assert_clean(client);

    let changes = [
        ("Assets/Core/Core.asmdef", Some(r#"{"name": "Core", "autoReferenced": false}"#.to_owned())),
        ("Assets/Core/Core.asmdef", None),
        ("Assets/csc.rsp", None),
        ("Assets/Plugin.dll", Some(String::new())),
        ("Assets/Editor/First.cs", Some(String::new())),
        ("Packages/manifest.json", Some(r#"{"dependencies": {"com.unity.ugui": "1.0.0"}}"#.into())),
        ("ProjectSettings/ProjectSettings.asset", Some(settings.replace("ONE", "THREE"))),
    ];
    for (path, content) in changes {
        let file = editor.project.join(path);
        let put = |content: Option<Vec<u8>>| match content {
            Some(content) => write_file(&file, content),
            None => fs::remove_file(&file).unwrap(),
        };
        let old = fs::read(&file).ok();
        put(content.map(String::into_bytes));
        assert_failure(&check(client), "not_run", path);
        put(old);
        assert_clean(client);
    }
    let never_opened = &mut sandbox.client_of(&sandbox.empty_project("Empty"));
    assert_failure(&check(never_opened), "not_run", "Unity has not built");
}

#[test]
fn generators_run_only_in_an_opened_project_and_an_analyzers_error_is_never_called_clean() {
    const EXTENSIONS: &str = r#"using System.Collections.Immutable; using Microsoft.CodeAnalysis; using Microsoft.CodeAnalysis.Diagnostics;
        [Generator] public class Counter : ISourceGenerator {
            public void Initialize(GeneratorInitializationContext context) { }
            public void Execute(GeneratorExecutionContext context) {
                if (context.Compilation.GetTypeByMetadataName("Wanted") != null) context.AddSource("Made.cs", "class Made { }");
            }
        }
        [DiagnosticAnalyzer(LanguageNames.CSharp)] public class Strict : DiagnosticAnalyzer {
            static DiagnosticDescriptor Rule = new DiagnosticDescriptor("MY1", "No", "No", "Style", DiagnosticSeverity.Error, true);
            public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics => ImmutableArray.Create(Rule);
            public override void Initialize(AnalysisContext context) => context.RegisterSymbolAction(found => {
                if (found.Symbol.Name == "Banned") found.ReportDiagnostic(Diagnostic.Create(Rule, found.Symbol.Locations[0]));
            }, SymbolKind.NamedType);
        }"#;
    let Rig { mut client, editor, sandbox } = Rig::with(|launch| {
        let data = repository().join("target/simulator/2022.3/Data");
        write_file(launch.project.join("Extensions.cs"), EXTENSIONS);
        let script = r#"r=("$1"/NetCoreRuntime/shared/Microsoft.NETCore.App/*/System.{Private.CoreLib,Runtime,Collections.Immutable}.dll
            "$1"/DotNetSdkRoslyn/Microsoft.CodeAnalysis.dll)
            "$1"/NetCoreRuntime/dotnet "$1"/DotNetSdkRoslyn/csc.dll -noconfig -nostdlib -warn:0 -nologo -t:library "${r[@]/#/-r:}" Extensions.cs"#;
        let mut csc = std::process::Command::new("bash");
        csc.args(["-c", script, "csc"]).arg(data).env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        assert!(csc.current_dir(&launch.project).status().unwrap().success());
        let launch = launch.version("2022.3").file("Assets/Game/csc.rsp", "-analyzer:Extensions.dll");
        launch.file("Assets/Game/Game.asmdef", r#"{"name": "Game"}"#).file("Assets/Game/A.cs", "class A { }")
    });
    let client = &mut client;
    editor.write("Assets/Game/A.cs", "class A : Made { }");
    assert_eq!(each(&check(client)["diagnostics"], "code"), ["CS0246"]);
    editor.write("Assets/Game/A.cs", "class A : Made { } class Wanted { }");
    assert_clean(client);

    assert_eq!(each(&write(client, "Assets/Game/A.cs", "class Banned { }")["diagnostics"], "code"), ["MY1"]);
    assert_failure(&check(client), "not_run", "a reason that this check does not see");

    assert_eq!(write(client, "Assets/Game/A.cs", "class A { }").get("error"), None);
    editor.write("Assets/Game/A.cs", "class A : Made { } class Wanted { }");
    let project = editor.project.clone();
    drop(editor);
    // A worker that the bridge took from here would be removed, for being damaged.
    let workers = Vec::from_iter(fs::read_dir(project.join("Library/UnityMCP/compiler")).unwrap().flatten());
    workers.iter().for_each(|worker| fs::write(worker.path(), "downloaded").unwrap());
    let client = &mut sandbox.client_of(&project);
    assert_clean(client);
    assert!(workers.iter().all(|worker| fs::read(worker.path()).unwrap() == b"downloaded"));

    forget_opened_projects(&sandbox);
    locate_in_hub(&sandbox, &repository().join("target/simulator/2022.3/Unity"));
    assert_failure(&check(client), "not_run", "generator runs only once you have opened that project");
    let found = call(client, "find_references", json!({"asset": "Wanted"}));
    assert!(found["note"].as_str().unwrap().contains("once you have opened that project"), "{found}");

    let hub_list = sandbox.path().join("home/.config/UnityHub/projects-v1.json");
    write_file(&hub_list, json!({"data": {"game": {"path": project}}}).to_string());
    assert_clean(client);
    fs::remove_file(hub_list).unwrap();

    let options = response_file(&project, "Game");
    let with_generator = fs::read_to_string(&options).unwrap();
    fs::write(
        &options,
        Vec::from_iter(with_generator.lines().filter(|line| !line.contains("Extensions.dll"))).join("\n"),
    )
    .unwrap();
    assert_eq!(each(&check(client)["diagnostics"], "code"), ["CS0246"]);

    // The same generator, as a part of Unity.
    let (data, unity) = (repository().join("target/simulator/2022.3/Data"), sandbox.path().join("Unity/Data"));
    write_file(unity.join("Tools/Extensions.dll"), fs::read(project.join("Extensions.dll")).unwrap());
    for part in fs::read_dir(&data).unwrap().flatten().filter(|part| part.file_name() != "Tools") {
        std::os::unix::fs::symlink(part.path(), unity.join(part.file_name())).unwrap();
    }
    write_file(unity.with_file_name("Unity"), "");
    locate_in_hub(&sandbox, &unity.with_file_name("Unity"));
    let moved = fs::read_to_string(&options).unwrap().replace(data.to_str().unwrap(), unity.to_str().unwrap());
    let check_with = |generator: &str| {
        fs::write(&options, format!("{moved}\n-analyzer:\"{}/{generator}\"", unity.display())).unwrap();
        check(&mut sandbox.client_of(&project))
    };
    assert_eq!(check_with("Tools/Extensions.dll")["result"]["scripts"], "clean");
    let outside = format!("../../{}/Extensions.dll", project.file_name().unwrap().display());
    assert_failure(&check_with(&outside), "not_run", "generator runs only once you have opened that project");
}

fn forget_opened_projects(sandbox: &Sandbox) {
    fs::remove_dir_all(sandbox.path().join("home/.local/state/UnityMCP/opened")).unwrap();
}

fn locate_in_hub(sandbox: &Sandbox, executable: &Path) {
    let located = json!({"data": [{"version": "2022.3.22f1", "location": [executable]}]});
    write_file(sandbox.path().join("home/.config/UnityHub/editors-v2.json"), located.to_string());
}

fn response_file(project: &Path, assembly: &str) -> PathBuf {
    let dags = fs::read_dir(project.join("Library/Bee/artifacts")).unwrap().flatten();
    dags.map(|dag| dag.path().join(format!("{assembly}.rsp"))).find(|path| path.exists()).unwrap()
}

#[test]
fn a_downloaded_project_chooses_neither_the_program_that_runs_nor_a_file_on_another_computer() {
    let Rig { editor, sandbox, .. } = Rig::with(|launch| two_assemblies(launch.version("2022.3")));
    let (project, unity) = (editor.project.clone(), repository().join("target/simulator/2022.3"));
    drop(editor);
    forget_opened_projects(&sandbox);
    let client = &mut sandbox.client_of(&project);
    assert_failure(&check(client), "not_run", "neither Unity Hub's nor UNITYMCP_EDITOR");
    let mut bridge = sandbox.bridge();
    assert_clean(&mut Client::connect(
        bridge.arg("--project").arg(&project).env("UNITYMCP_EDITOR", unity.join("Unity")),
    ));
    locate_in_hub(&sandbox, &unity.join("Unity"));
    assert_clean(client);

    write_file(project.join("Assets/Core/Key.cs"), r#"[assembly: System.Reflection.AssemblyKeyFile("Key.snk")]"#);
    assert_failure(&check(client), "not_run", "a key file is read only once");

    // On Linux, a path that begins with two slashes is a local one.
    let (options, local) = (response_file(&project, "Core"), sandbox.path().display());
    let built = fs::read_to_string(&options).unwrap();
    let manifest = json!({"dependencies": {"com.example.far": format!("file:/{local}/Far")}}).to_string();
    write_file(sandbox.path().join("Far/package.json"), "{}");
    let wide = Vec::from_iter(format!("\u{feff}{built}").encode_utf16().flat_map(u16::to_le_bytes));
    for (file, content) in [
        (&options, format!("{built}\n-r:\"/{local}/Far.dll\"").into_bytes()),
        (&options, format!("{built}\n@More.rsp").into_bytes()),
        (&options, wide),
        (&project.join("Packages/manifest.json"), manifest.into_bytes()),
    ] {
        write_file(file, content);
        assert_failure(&check(client), "not_run", "could lead to another computer");
        write_file(&options, &built);
    }
    let far = json!({"path": "Packages/com.example.far/package.json"});
    assert_eq!(client.call("read_file", far.clone()).get("result"), None);
    let hub_list = sandbox.path().join("home/.config/UnityHub/projects-v1.json");
    write_file(&hub_list, json!({"data": {"game": {"path": project}}}).to_string());
    assert_eq!(client.ok("read_file", far), "{}");
    fs::remove_file(hub_list).unwrap();
    fs::write(project.join("Packages/manifest.json"), "{}").unwrap();

    // A Unity that came in the same archive, beside the project.
    let (other, ran) = (sandbox.path().join("Other/Data"), sandbox.path().join("ran"));
    write_file(other.join("DotNetSdkRoslyn/csc.dll"), "");
    write_file(other.join("NetCoreRuntime/shared/Microsoft.NETCore.App/6.0.0/System.dll"), "");
    write_file(other.join("NetCoreRuntime/dotnet"), format!("#!/bin/sh\ntouch '{}'\n", ran.display()));
    fs::set_permissions(other.join("NetCoreRuntime/dotnet"), fs::Permissions::from_mode(0o755)).unwrap();
    for options in fs::read_dir(options.parent().unwrap()).unwrap().flatten().map(|entry| entry.path()) {
        if let Ok(text) = fs::read_to_string(&options) {
            write_file(options, text.replace(unity.join("Data").to_str().unwrap(), other.to_str().unwrap()));
        }
    }
    let client = &mut sandbox.client_of(&project);
    assert_failure(&check(client), "not_run", "neither Unity Hub's nor UNITYMCP_EDITOR");
    call(client, "find_references", json!({"asset": "Core.Base"}));
    call(client, "rename_symbol", json!({"symbol": "Core.Base", "newName": "Start"}));
    write(client, "Assets/Player.cs", "");
    assert!(!ran.exists());
}

/// A script, and for each place in it the texts that can stand there. The first of each compiles.
struct Template {
    path: &'static str,
    text: &'static str,
    places: &'static [&'static [&'static str]],
}

const TEMPLATES: [Template; 6] = [
    Template {
        path: "Assets/Core/Stats.cs",
        text: "public class Stats {\n@\n@\n@\n@\npublic int Twice(int a) {\n@\n}\n}",
        places: &[
            &["public int Health;", "public long Health;", "int Health;", "public int Health { get; }", ""],
            &["public const int Max = 1;", "public const int Max = 2;", "public const int Max = 0;"],
            &[
                "public int Hit(int a) => a;",
                "public int Hit(int a, int b = 0) => a;",
                "public void Hit(int a) { }",
                "",
            ],
            &["public void Add(int a) { }", "public void Add(string a) { }", "public void Add(long a) { }"],
            &["return a * 2;", "return a + a;", "return b;", "", "return a", "int c; return c;"],
        ],
    },
    Template {
        path: "Assets/Core/Shapes.cs",
        text: "public struct Pair { public int A; @ }\npublic interface IShape { @ }\npublic enum Side { @ }\n\
            public class Bag : Stats, System.Collections.IEnumerable { public System.Collections.IEnumerator GetEnumerator() => null; }",
        places: &[
            &["", "public int B;", "public int Sum() => A;"],
            &["int Area();", "int Area(); int Edge();", "", "Missing Area();"],
            &["Left, Right", "Right, Left", "Left, Right = 0", "Left"],
        ],
    },
    Template {
        path: "Assets/Core/Uses.cs",
        text: "static class Uses {\nstatic void Go(Stats s) { s.Health = s.Hit(1); }\n@\n}",
        places: &[&["", "static void Go(Stats t) { }", "static int Own = 1;", "static int Own = \"\";"]],
    },
    Template {
        path: "Assets/Hero.cs",
        text: "@\npublic partial class Hero : IShape {\npublic int Area() { int h = new Stats().Health; Pair p; p.A = h; return Of(p); }\n\
            object Fill() => new Bag { 1 };\nasync System.Threading.Tasks.Task Later() {\n@\n}\n}",
        places: &[
            &["using System.Linq;", "", "using Nowhere;"],
            &["await System.Threading.Tasks.Task.Yield();", "new[] { 1 }.Count();", "await 1;", "Pick(Side.Left);"],
        ],
    },
    Template {
        path: "Assets/Hero.Parts.cs",
        text: "public partial class Hero {\n@\nint Pick(Side side) { switch (side) { case Side.Left: case Side.Right: return 1 / Stats.Max; } return 0; }\n}",
        places: &[&["int Of(Pair p) => p.A;", "long Of(Pair p) => p.A;", "static int Of(in Pair p) => p.A;", ""]],
    },
    Template {
        path: "Assets/Extra/Extra.cs",
        text: "@",
        places: &[&["class Extra : Hero { }", "class Stats { }", "class Extra : Pair { }"]],
    },
];

impl Template {
    /// With one place changed, or none.
    fn filled(&self, changed: Option<(usize, usize)>) -> String {
        let choice = |place: usize| changed.filter(|(at, _)| *at == place).map_or(0, |(_, choice)| choice);
        let texts = self.places.iter().enumerate().map(|(place, texts)| texts[choice(place)]);
        texts.fold(self.text.to_owned(), |text, filling| text.replacen('@', filling, 1))
    }
}

/// Unity's build, which runs csc, is asked only after several checks, so that each builds on the ones before.
#[test]
fn after_random_edits_it_gives_exactly_the_errors_of_csc() {
    let setting = |name: &str, usual: u64| env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (cases, mut random) = (setting("PROPTEST_CASES", 8), fastrand::Rng::with_seed(setting("PROPTEST_RNG_SEED", 1)));
    let sandbox = Sandbox::lasting(std::time::Duration::from_secs(400 + 30 * cases));
    let launch = sandbox.launch("Game").file("Assets/Core/Core.asmdef", r#"{"name": "Core"}"#);
    let editor = TEMPLATES.iter().fold(launch, |launch, script| launch.file(script.path, &script.filled(None))).start();
    let client = &mut sandbox.client_of(&editor.project);
    assert_eq!(ok(client, "compile", json!({}))["scripts"], "unchanged");
    let (mut edited, mut unknown, mut failing) = (Vec::<&Template>::new(), 0, 0);
    for case in 0..cases {
        let mut reply = Value::Null;
        for _ in 0..4 {
            // Most edits are mended, or one error would hide all that follow.
            for script in edited.extract_if(.., |_| random.u8(..4) > 0) {
                editor.write(script.path, &script.filled(None));
            }
            let script = &TEMPLATES[random.usize(..TEMPLATES.len()).min(random.usize(..TEMPLATES.len() + 3))];
            let place = random.usize(..script.places.len());
            editor.write(script.path, &script.filled(Some((place, random.usize(1..script.places[place].len())))));
            if random.u8(..12) == 0 {
                fs::remove_file(editor.project.join(script.path)).unwrap();
            }
            edited.push(script);
            reply = check(client);
        }
        let built = call(client, "compile", json!({}));
        if reply["outcome"] == "not_run" {
            println!("case {case}: {}", reply["error"]);
            unknown += 1;
            continue;
        }
        assert_eq!(errors(&reply), errors(&built), "case {case}: {reply}");
        assert_eq!(reply["outcome"], built["outcome"], "case {case}: {reply} against {built}");
        failing += u64::from(reply["outcome"] == "failed");
    }
    println!("Of {cases} cases, {failing} had errors, and the check could not know {unknown}.");
    assert!(failing > 0 && unknown <= cases / 10, "{failing} had errors, and {unknown} were unknown");
}
