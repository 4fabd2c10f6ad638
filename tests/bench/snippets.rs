use crate::measure::*;
use serde_json::json;
use std::path::Path;
use std::process::Command;
use unitymcp_tests::*;

const REFERENCES: &str = r#"typeof(UnityMCP.McpRefusal).Assembly.GetType("UnityMCP.Host.SnippetReferences")
    .GetMethod("Paths", System.Reflection.BindingFlags.Static | System.Reflection.BindingFlags.NonPublic).Invoke(null, null)"#;

/// Ten lines, different for each index.
pub fn snippet(index: usize) -> String {
    format!(
        r#"var names = new List<string>();
        float total = {index};
        foreach (var root in SceneManager.GetActiveScene().GetRootGameObjects())
        {{
            if (!root.activeSelf) continue;
            total += root.transform.position.magnitude;
            names.Add($"{{root.name}} {index}");
        }}
        var longest = names.OrderBy(name => name.Length).Last();
        return new {{ longest, total }};"#
    )
}

/// A new `csc` process for that snippet, on the references that the Editor's snippets have. And their number.
pub fn csc(sandbox: &Sandbox, client: &mut Client) -> (Command, usize) {
    let references = client.run(REFERENCES);
    let lines: Vec<String> = references.as_array().unwrap().iter().map(|path| format!("-r:{path}")).collect();
    let usings = "using System.Collections.Generic; using System.Linq; using UnityEngine.SceneManagement;";
    std::fs::write(sandbox.path().join("a.cs"), format!("{usings} class A {{ object Run() {{ {} }} }}", snippet(0)))
        .unwrap();
    std::fs::write(sandbox.path().join("a.rsp"), lines.join("\n")).unwrap();
    let data = repository().join("target/simulator/2022.3/Data");
    let mut command = sandbox.command(data.join("NetCoreRuntime/dotnet"));
    command.arg(data.join(Path::new("DotNetSdkRoslyn/csc.dll"))).args([
        "-nologo",
        "-noconfig",
        "-nostdlib",
        "-warn:0",
        "-t:library",
        "-debug:portable",
        "@a.rsp",
        "a.cs",
    ]);
    (command, lines.len())
}

/// The medians of both. They take turns, because the machine's speed drifts.
fn beside(csc: &mut Command, mut snippets: impl FnMut() -> Samples) -> (f64, f64) {
    let (mut ours, mut theirs) = (Samples::default(), Samples::default());
    for _ in 0..10 {
        ours.append(snippets());
        theirs.push(time(|| assert!(csc.status().unwrap().success())));
    }
    (ours.median(), theirs.median())
}

/// Loads assemblies of 100 types each, as a project's packages are.
fn add_references(client: &mut Client, count: usize) {
    client.run(&format!(
        r#"using System.Reflection; using System.Reflection.Emit;
        var assembly = AppDomain.CurrentDomain.DefineDynamicAssembly(new AssemblyName("PackageNNN"), AssemblyBuilderAccess.Save, "Library");
        var module = assembly.DefineDynamicModule("PackageNNN", "PackageNNN.dll");
        for (int j = 0; j < 100; j++) module.DefineType($"{{(j < 10 ? "UnityEngine" : "PackageNNN")}}.TypeNNN_{{j}}", TypeAttributes.Public).CreateType();
        assembly.Save("PackageNNN.dll");
        // Copies, since stock Mono's collector cannot hold the roots of hundreds of builders.
        var bytes = Encoding.GetEncoding("latin1");
        string image = File.ReadAllText("Library/PackageNNN.dll", bytes);
        for (int i = 0; i < {count}; i++) {{
            File.WriteAllBytes($"Library/Package{{i:000}}.dll", bytes.GetBytes(image.Replace("NNN", $"{{i:000}}")));
            Assembly.LoadFile(Path.GetFullPath($"Library/Package{{i:000}}.dll"));
        }}"#
    ));
}

pub fn run() {
    let sandbox = sandbox();
    let editor = sandbox.launch("Game").version("2022.3").cold().start();
    let client = &mut sandbox.client_of(&editor.project);
    let mut next = 0;
    let mut new_snippets = |client: &mut Client, count| {
        Samples::spaced(count, 4, |_| {
            next += 1;
            client.run(&snippet(next))
        })
    };
    row("A project's first snippet ever, which builds the worker", ms(new_snippets(client, 1).median()), String::new());
    // An assistant thinks between calls.
    std::thread::sleep(std::time::Duration::from_secs(10));
    let early = new_snippets(client, 10).median();
    let (mut command, references) = csc(&sandbox, client);
    new_snippets(client, 300);
    let (steady, process) = beside(&mut command, || new_snippets(client, 50));
    row("Its next ten, after a pause", ms(early), faster(early, "a new `csc`", process));
    row(
        &format!("A new 10-line snippet, compiled and run, {references} references"),
        ms(steady),
        faster(steady, "a new `csc`", process),
    );

    add_references(client, 400 - references);
    new_snippets(client, 50);
    let (mut command, references) = csc(&sandbox, client);
    let (steady, process) = beside(&mut command, || new_snippets(client, 50));
    row(&format!("The same, {references} references"), ms(steady), faster(steady, "a new `csc`", process));

    let queries = ["Camera", "Transform.position", "read text", "Type200_5", "GameObjet", "get"];
    let searches =
        queries.map(|query| Samples::of(15, |_| client.ok("search_api", json!({ "query": query }))).median());
    let slowest = searches.into_iter().fold(0.0, f64::max);
    row("`search_api` on them, the slowest of six queries", ms(slowest), times(slowest, "a new snippet", steady));

    (0..5000 - 1361).for_each(|index| drop(client.run(&snippet(10_000 + index))));
    row("Worker memory after those and 5,000 snippets", mebibytes(editor.worker_pid().unwrap()), String::new());
    row("Bridge memory then", mebibytes(client.pid()), String::new());
}
