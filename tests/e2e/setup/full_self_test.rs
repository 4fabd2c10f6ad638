use super::*;
use std::os::unix::fs::PermissionsExt;

/// Installs the simulated Editor where Unity Hub would, and returns its release.
fn install(sandbox: &Sandbox, version: &str, arguments: &str) -> String {
    let simulator = repository().join("target/simulator").join(version);
    let release = fs::read_to_string(simulator.join("release")).unwrap().trim().to_owned();
    let executable = sandbox.path().join("home/Unity/Hub/Editor").join(&release).join("Editor/Unity");
    write_file(&executable, format!("#!/bin/sh\nexec '{}/Unity' \"$@\" {arguments}\n", simulator.display()));
    fs::set_permissions(executable, fs::Permissions::from_mode(0o755)).unwrap();
    release
}

fn scratch_projects(sandbox: &Sandbox) -> usize {
    let paths = fs::read_dir(sandbox.path()).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.join("Assets/Runner.cs").exists()).count()
}

fn passes_on(version: &str, options: &[&str]) {
    let sandbox = Sandbox::default();
    let releases = UNITY_VERSIONS.map(|installed| install(&sandbox, installed, ""));
    let release = releases.iter().find(|release| release.starts_with(version)).unwrap();
    let own_project = sandbox.project("Mine");
    let before = snapshot(&own_project);

    let mut command = sandbox.bridge();
    command.args(["self-test", "--full", "--report"]).arg(sandbox.path().join("report.txt")).args(options);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.current_dir(&own_project).env("UNITYMCP_INSTANCE", "Mine").output().unwrap();
    let report = fs::read_to_string(sandbox.path().join("report.txt")).unwrap_or_default();
    assert!(output.status.success(), "{report}\n{}", String::from_utf8_lossy(&output.stderr));
    // With no display, batch mode has no graphics.
    let skipped = usize::from(options.contains(&"--batch-mode"));
    let summary = format!("{} passed, 0 failed, {skipped} skipped\nUnity {release}", 18 - skipped);
    assert!(report.contains(&summary), "{report}");
    assert!(report.contains("PASS  Undo: ") && !report.contains(text(sandbox.path())), "{report}");
    assert!(snapshot(&own_project) == before);
    assert_eq!((scratch_projects(&sandbox), sandbox.records()), (0, vec![]));
}

#[test]
fn it_passes_on_2022_3() {
    passes_on("2022.3", &["--unity", "2022.3.22f1"]);
}

#[test]
fn it_passes_on_6000_0_in_batch_mode() {
    passes_on("6000.0", &["--unity", "6000.0", "--batch-mode"]);
}

#[test]
fn it_passes_on_6000_3() {
    passes_on("6000.3", &["--unity", "6000.3"]);
}

#[test]
fn it_passes_on_6000_5() {
    passes_on("6000.5", &["--unity", "6000.5"]);
}

#[test]
fn it_passes_on_the_newest_by_default() {
    passes_on("6000.7", &[]);
}

#[test]
fn it_names_the_checks_that_a_wrong_unity_fails() {
    let sandbox = Sandbox::default();
    install(&sandbox, "2022.3", "--wrong-mass --wrong-revert");
    let phrases = ["FAIL  Properties: the common", "Rigidbody.mass: ", "FAIL  Scene: changes are undone", "FAIL  Undo"];
    expect(&sandbox, &["self-test", "--full", "--report", "report.txt"], false, &phrases);
    let report = fs::read_to_string(sandbox.path().join("report.txt")).unwrap();
    assert!(
        phrases.iter().chain(&["PASS  Build", "PASS  Editor: it closes"]).all(|it| report.contains(it)),
        "{report}"
    );
    assert!(!report.contains(text(sandbox.path())) && !report.contains("Light.intensity"), "{report}");
    assert_eq!(scratch_projects(&sandbox), 1);
}

#[test]
fn the_report_has_nothing_from_the_log_of_a_unity_that_does_not_open() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::default();
    let unity = sandbox.path().join("home/Unity/Hub/Editor/2022.3.22f1/Editor/Unity");
    let script =
        "#!/bin/sh\nwhile [ $# -gt 0 ] && [ \"$1\" != -logFile ]; do shift; done\necho 'Serial: F4-1234' >\"$2\"\n";
    write_file(&unity, script);
    fs::set_permissions(unity, fs::Permissions::from_mode(0o755)).unwrap();
    expect(&sandbox, &["self-test", "--full", "--report", "report.txt"], false, &["FAIL  Editor: it opens"]);
    let report = fs::read_to_string(sandbox.path().join("report.txt")).unwrap();
    assert!(report.contains("Left out") && !report.contains("F4-1234"), "{report}");
}

#[test]
fn it_says_what_it_needs_before_it_starts() {
    let sandbox = Sandbox::default();
    expect(&sandbox, &["self-test", "--full"], false, &["No Unity 2022.3 or newer", "UNITYMCP_EDITOR"]);
    install(&sandbox, "6000.3", "");
    expect(&sandbox, &["self-test", "--full", "--unity", "6000.0"], false, &["not installed", "6000.3.19f1"]);
    expect(&sandbox, &["self-test", "--full", "--report", "no/such/folder"], false, &["Could not write"]);
    expect(&sandbox, &["self-test", "--full", "--read-only"], false, &["Leave out --read-only"]);
    let elsewhere = [("UNITY_BRIDGE_URL", "http://127.0.0.1:1"), ("UNITYMCP_TOKEN", "0")];
    for (variables, advice) in [(&elsewhere[..], "Unset it"), (&[("UNITYMCP_EDITOR", "Unity")], "which is no file")] {
        let output = sandbox.bridge().args(["self-test", "--full"]).envs(variables.to_vec()).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(advice), "{output:?}");
    }
}
