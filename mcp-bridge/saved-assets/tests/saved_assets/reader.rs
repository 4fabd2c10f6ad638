use proptest::prelude::*;
use unitymcp_saved_assets::yaml::{MAX_NESTING, Reference, SerializedFile, Value};
use unitymcp_saved_assets::{Guid, Unreadable};

use crate::project::*;

fn fields(body: &str) -> Result<Value, Unreadable> {
    SerializedFile::new(format!("--- !u!114 &1\nMonoBehaviour:\n{body}"))?.document(1).unwrap().fields().cloned()
}

#[test]
fn reads_headers() {
    let text = file(&[stripped(4, i64::MIN, 1, 1, 1), document(1660057539, i64::MAX, "SceneRoots", "")]);
    let file = SerializedFile::new(text).unwrap();
    let headers: Vec<_> = file.documents().map(|it| (it.class(), it.id(), it.is_stripped(), it.type_name())).collect();
    assert_eq!(headers, [(4, i64::MIN, true, "Stripped"), (1660057539, i64::MAX, false, "SceneRoots")]);
}

#[test]
fn reads_text_as_unity_writes_it() {
    for (written, meant) in [
        ("", ""),
        ("a:b [c] {d}, http://e", "a:b [c] {d}, http://e"),
        ("wrapped at\n    a space\n    - twice", "wrapped at a space - twice"),
        ("Material #32 and\n    #33", "Material #32 and #33"),
        ("'it''s: #1'", "it's: #1"),
        ("'one\n\n    two\n    three\n\n'", "one\ntwo three\n"),
        ("'--- !u!1 &2\n    # not a comment'", "--- !u!1 &2 # not a comment"),
        (r#""\u6575 \xE9 \uD83D\uDE00 \U0001F600 \uD83D \"\\\t\r\n""#, "敵 é 😀 😀 \u{FFFD} \"\\\t\r\n"),
        ("\"joined\\\n    \\ here\n    and here\"", "joined here and here"),
        ("\u{3000}敵\u{3000}", "\u{3000}敵\u{3000}"),
    ] {
        let body = format!("  text: {written}\n  next: 1\n");
        for body in [body.replace('\n', "\r\n"), body] {
            let expected = [("text", meant), ("next", "1")].map(|(key, text)| (key.into(), Value::Scalar(text.into())));
            assert_eq!(fields(&body).unwrap().entries(), expected, "{body}");
        }
    }
}

#[test]
fn reads_structures_as_unity_writes_them() {
    let body = format!(
        "  list:\n  - first:\n      : Any\n    Exclude Editor: 0\n  - - inner\n  -\n  - 'a: b': c\n  \
         type: {{class: 'Box`1[[Int32, mscorlib]]', ns: , asm: My\n    Game}}\n  <Auto>k__BackingField: {}\n",
        external(-7, 1)
    );
    let fields = fields(&body).unwrap();
    for (path, expected) in [
        ("list.Array.data[0].first.", "Any"),
        ("list.Array.data[0].Exclude Editor", "0"),
        ("list.Array.data[1].Array.data[0]", "inner"),
        ("list.Array.data[2]", ""),
        ("list.Array.data[3].a: b", "c"),
        ("type.class", "Box`1[[Int32, mscorlib]]"),
        ("type.ns", ""),
        ("type.asm", "My Game"),
    ] {
        assert_eq!(fields.get(path).and_then(Value::as_str), Some(expected), "{path}");
    }
    let reference = Reference::new(-7, Guid::parse(guid(1)));
    assert_eq!(fields.get("<Auto>k__BackingField"), Some(&Value::Reference(reference)));
}

#[test]
fn refuses_bad_syntax_with_its_line() {
    let bad = ["b: 'open", "b: {x: 1\n  c: {x: 2}", "b: [1] 2", "b: \"\\q\"", "no colon", "  b: 2", "- b", "b: {x}"];
    for line in bad.map(|line| format!("  {line}")).into_iter().chain([" b: 2".to_owned(), "--- !u!x &1".to_owned()]) {
        let result = fields(&format!("  a: 1\n{line}\n"));
        assert!(matches!(result, Err(Unreadable::Malformed { line: 4, .. })), "{line}: {result:?}");
    }
}

#[test]
fn values_nest_up_to_the_limit_and_no_further() {
    let shapes: [fn(usize) -> String; 4] = [
        |depth| format!(" a: {}{}", "[".repeat(depth), "]".repeat(depth)),
        |depth| format!(" a: {}1{}", "{a: ".repeat(depth), "}".repeat(depth)),
        |depth| format!(" a:\n {}1", "- ".repeat(depth)),
        |depth| (1..=depth.min(1000)).map(|level| format!("{}a:\n", " ".repeat(level))).collect(),
    ];
    for shape in shapes {
        assert!(fields(&shape(MAX_NESTING - 2)).is_ok());
        let refusal = fields(&shape(1_000_000)).unwrap_err().to_string();
        assert!(refusal.contains(&format!("more than {MAX_NESTING} deep")), "{refusal}");
    }
}

fn any_value() -> impl Strategy<Value = Value> {
    let text = prop_oneof!["[a-z]{1,5}( [a-z]{1,5}){0,3}", any::<String>(), "[ \n:#'\"{}\\[\\]\\\\a-]{0,8}"];
    let reference = (any::<i64>(), prop::option::of(any::<u32>()));
    let leaf = prop_oneof![
        text.prop_map(|text| Value::Scalar(text.into())),
        reference.prop_map(|(id, asset)| Value::Reference(Reference::new(id, asset.map(guid).and_then(Guid::parse)))),
    ];
    leaf.prop_recursive(5, 40, 4, |inner| {
        let entry = ("m_[A-Za-z]{1,6}".prop_map(Into::into), inner.clone());
        prop_oneof![
            prop::collection::vec(inner, 0..4).prop_map(Value::Sequence),
            prop::collection::vec(entry, 0..4).prop_map(Value::Mapping),
        ]
    })
}

/// What follows `key:` or `-` in a block whose lines start at `indent`.
fn print(value: &Value, indent: &str, is_item: bool) -> String {
    let deeper = format!("{indent}  ");
    match value {
        Value::Scalar(text)
            if text.split(' ').all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase())) =>
        {
            format!(" {}\n", text.replace(' ', &format!("\n{deeper}")))
        }
        Value::Scalar(text) => format!(" {}\n", serde_json::Value::from(text.as_str())),
        Value::Reference(Reference { file_id, guid: None, .. }) => format!(" {}\n", local(*file_id)),
        Value::Reference(Reference { file_id, guid: Some(guid), .. }) => {
            format!(" {{fileID: {file_id},\n{deeper}guid: {guid}, type: 2}}\n")
        }
        Value::Sequence(items) if items.is_empty() => " []\n".to_owned(),
        Value::Mapping(entries) if entries.is_empty() => " {}\n".to_owned(),
        Value::Sequence(items) => {
            let indent = if is_item { &deeper } else { indent };
            items.iter().fold("\n".to_owned(), |text, item| format!("{text}{indent}-{}", print(item, indent, true)))
        }
        Value::Mapping(entries) => {
            let lines = entries.iter().map(|(key, value)| format!("{deeper}{key}:{}", print(value, &deeper, false)));
            let lines: String = lines.collect();
            if is_item { format!(" {}", lines.trim_start()) } else { format!("\n{lines}") }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_is_printed_reads_back(value in any_value(), has_crlf: bool, has_final_newline: bool) {
        let text = format!("  field:{}", print(&value, "  ", false)).replace('\n', if has_crlf { "\r\n" } else { "\n" });
        let read = fields(if has_final_newline { &text } else { text.trim_end() }).unwrap();
        prop_assert_eq!(read.get("field"), Some(&value));
    }

    #[test]
    fn any_text_is_read_or_refused_at_one_of_its_lines(body in "([ \n\r:,#'\"{}\\[\\]\\\\aué敵-]|: |\n  |- ){0,40}") {
        if let Err(refusal) = fields(&body) {
            let last_line = body.matches('\n').count() + 3;
            let is_in_text = matches!(refusal, Unreadable::Malformed { line, .. } if (2..=last_line).contains(&line));
            prop_assert!(is_in_text, "{refusal:?}");
        }
    }
}
