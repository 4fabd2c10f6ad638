//! Any value can be returned safely.

use serde_json::{Value, json};
use unitymcp_tests::*;

#[test]
fn values_read_the_same_under_any_culture() {
    let Rig { client, .. } = &mut Rig::start();
    let cases = [
        ("new Vector3(0.1f, -2.5f, 1e-7f)", json!({"x": 0.1, "y": -2.5, "z": 1e-7})),
        ("Quaternion.identity", json!({"x": 0, "y": 0, "z": 0, "w": 1})),
        ("new Color32(1, 2, 3, 4)", json!({"r": 1, "g": 2, "b": 3, "a": 4})),
        ("new Vector2Int(1, -2)", json!({"x": 1, "y": -2})),
        ("new Rect(1, 2, 3, 4)", json!({"x": 1, "y": 2, "width": 3, "height": 4})),
        ("new Bounds(Vector3.zero, Vector3.one).size.x", json!(1)),
        (
            "new object[] { float.NaN, double.PositiveInfinity, float.NegativeInfinity, 1.5m }",
            json!(["NaN", "Infinity", "-Infinity", 1.5]),
        ),
        (
            "new object[] { 568105584918935294L, long.MinValue, ulong.MaxValue, 1L << 53 }",
            json!(["568105584918935294", "-9223372036854775808", "18446744073709551615", 1u64 << 53]),
        ),
        (
            "new object[] { 'x', (byte)1, LightType.Point, typeof(Light), null, new Version(1, 2) }",
            json!(["x", 1, "Point", "UnityEngine.Light", null, "1.2"]),
        ),
        ("new DateTime(2027, 1, 2, 3, 4, 5, DateTimeKind.Utc)", json!("2027-01-02T03:04:05.0000000Z")),
        ("new Dictionary<double, string> { [1.5] = \"a\" }", json!({"1.5": "a"})),
        ("new Dictionary<Vector2Int, int> { [Vector2Int.zero] = 1 }", json!([{"Key": {"x": 0, "y": 0}, "Value": 1}])),
        ("(1, \"a\")", json!({"Item1": 1, "Item2": "a"})),
        ("new HashSet<int> { 4 }", json!([4])),
        ("\"\\0\\u001f\\t\\\"\\\\ é日😀\\ud800\"", json!("\0\u{1f}\t\"\\ é日😀\u{fffd}")),
        (
            "class Own { public int Field = 1; public int Twice => 2; int hidden; } new Own()",
            json!({"Field": 1, "Twice": 2}),
        ),
    ];
    for culture in ["en-US", "de-DE", "tr-TR", "ar-SA", "sv-SE"] {
        client.run(&format!(r#"System.Threading.Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("{culture}");"#));
        for (code, wanted) in &cases {
            assert_eq!(client.run(code), *wanted, "{culture}: {code}");
        }
    }
}

#[test]
fn a_unity_object_is_its_name_type_path_and_id() {
    let Rig { client, .. } = &mut Rig::start();
    let light = client.run(r#"var child = new GameObject("a/b"); child.transform.parent = Camera.main.transform; return child.AddComponent<Light>();"#);
    assert_eq!(
        light,
        json!({"name": "a/b", "type": "Light", "path": "Main Camera/a\\/b", "id": light["id"].as_str().unwrap()})
    );
    assert_eq!(client.run("Camera.main.transform")["type"], "Transform");
    let gone = client.run("var gone = new GameObject(); Object.DestroyImmediate(gone); return new { gone };");
    assert_eq!((&gone["gone"]["destroyed"], &gone["gone"]["type"]), (&json!(true), &json!("GameObject")));
    assert_eq!(client.run("Camera.main.GetComponent<Rigidbody>()"), json!({"type": "Rigidbody", "destroyed": true}));
    assert_eq!(client.run("SceneManager.GetActiveScene()")["name"], "SampleScene");
}

#[test]
fn what_has_no_end_is_cut_and_the_reply_says_where() {
    let getter = r#"public class Touchy { public static int Calls; public int Stored { get; set; } = 3; public int Computed => ++Calls; }"#;
    let Rig { client, .. } = &mut Rig::with(|launch| launch.file("Assets/Touchy.cs", getter));
    let cut = |reply: &Value| reply["cut"][0].as_str().unwrap_or_else(|| panic!("{reply}")).to_owned();
    let node = "class Node { public Node Next, Other; }";

    let cycle = client.execute(&format!("{node} var a = new Node(); a.Next = new Node {{ Next = a }}; return a;"));
    assert_eq!(
        (&cycle["result"]["Next"]["Next"], cut(&cycle).as_str()),
        (&json!("[cycle]"), "result.Next.Next: a cycle")
    );
    let shared = client.execute(&format!("{node} var leaf = new Node(); return new[] {{ leaf, leaf }};"));
    assert!(shared.get("cut").is_none() && shared["result"][1].is_object(), "{shared}");
    let deep = client.execute(&format!(
        "{node} Node top = null; for (int i = 0; i < 100000; i++) top = new Node {{ Next = top }}; return top;"
    ));
    assert!(cut(&deep).contains("deep"));

    let endless = "IEnumerable<int> Count() { for (int i = 0; ; i++) yield return i; }";
    let counted = client.execute(&format!("{endless} return new {{ all = Count() }};"));
    assert!(cut(&counted).starts_with("result.all: only the first 10000"));
    assert_eq!(counted["result"]["all"].as_array().unwrap().len(), 10_000);
    let huge = client.execute(&format!(
        "{endless} var row = new string('x', 100000); return Count().Select(_ => Count().Select(_ => row));"
    ));
    assert!(huge["cut"].to_string().contains("because the value"), "{}", huge["cut"]);

    assert_eq!(client.run("new Touchy()"), json!({"Stored": 3}));
    assert_eq!(client.run("Touchy.Calls"), 0);
}

#[test]
fn any_text_comes_back_as_it_was_sent() {
    let echo = r#"static class T { [UnityMCP.McpTool("echo", "Returns them.")] static string[] Echo(string[] texts) => texts; }"#;
    let Rig { client, .. } = &mut Rig::with(|launch| launch.file("Assets/Editor/Echo.cs", echo));
    let letters: Vec<char> = ('\0'..='\u{101}').chain("\u{122}\u{15c}日\u{8020}\u{ff22}\u{ffff}😀".chars()).collect();
    // Each letter at each place in a group of four, and on both sides of where the writer starts a new stretch.
    let placed = |letter: char| (0..5).map(move |before| format!("{}{letter}bcde", "a".repeat(before)));
    let mut texts: Vec<String> = letters.iter().copied().flat_map(placed).collect();
    texts.extend((4090..4100).map(|before| "a".repeat(before) + "😀\"😀"));
    texts.push("\u{1}".repeat(10_000));
    let mut random = fastrand::Rng::with_seed(1);
    texts.extend(
        (0..50).map(|_| String::from_iter((0..random.usize(..9000)).map(|_| random.choice(&letters).unwrap()))),
    );
    let echoed = client.ok("echo", json!({ "texts": texts }));
    for (index, text) in texts.iter().enumerate() {
        assert_eq!(echoed[index], *text);
    }
}
