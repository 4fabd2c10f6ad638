use super::*;
use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

const FILE: &str = "Assets/A.cs";

fn patch(old: &str, new: &str) -> Value {
    json!([{"path": FILE, "oldText": old, "newText": new}])
}

#[test]
fn a_script_in_a_code_page_reads_right_and_gets_no_text_that_the_compiler_would_misread() {
    let mut closed = Closed::with(&[]);
    for (encoding, comment, word) in [
        (SHIFT_JIS, "プレイヤーの速度を表示する。ソースは十分に能率的です", "速度"),
        (GBK, "这里设置玩家的移动速度，不要随便修改", "速度"),
        (BIG5, "這裡設定玩家的移動速度，請不要隨便修改許多功能", "速度"),
        (EUC_KR, "플레이어의 이동 속도를 여기에서 설정합니다", "속도"),
        (WINDOWS_1251, "Здесь задаётся скорость движения игрока", "скорость"),
        (WINDOWS_1252, "Vitesse du joueur, à régler près de la caméra", "régler"),
    ] {
        let script = |value: &str| format!("// {comment}\r\nclass A {{ string s = \"{value}\"; }}\r\n");
        let saved = |value: &str| encoding.encode(&script(value)).0.into_owned();
        write_file(closed.project.join(FILE), saved("old"));
        let read = closed.client.call("read_file", json!({ "path": FILE }));
        assert!(read["result"] == script("old") && read["note"].as_str().unwrap().contains(encoding.name()), "{read}");

        // Only on Windows does the compiler read a code page.
        for misread in [patch("old", word), json!([{"path": FILE, "content": script(word)}])] {
            assert_failure(&closed.send(misread), "not_run", "would misread");
        }
        closed.write(patch(&script("old"), &script("new").replace("// ", "/// ")));
        assert_eq!(closed.bytes(FILE), [b"/", &saved("new")[..]].concat());
        for unfit in [patch("class", "🎮"), json!([{"path": FILE, "content": script("🎮")}])] {
            assert_failure(&closed.send(unfit), "not_run", "cannot hold '🎮'");
        }
        closed.write(json!([{"path": FILE, "content": script("whole").replace('\r', "")}]));
        assert_eq!(closed.bytes(FILE), saved("whole"));
        let unicode = format!("\u{feff}{}", script("🎮"));
        closed.write(json!([{"path": FILE, "content": unicode}]));
        assert_eq!(closed.bytes(FILE), unicode.as_bytes());
    }
}

#[test]
fn whatever_is_guessed_from_a_few_characters_they_keep_their_bytes() {
    let mut closed = Closed::with(&[]);
    let few = [
        (SHIFT_JIS, "ア ソ 表 速度 ｱ 髙"),
        (GBK, "速 丄 玩家"),
        (BIG5, "功 許 十"),
        (EUC_KR, "속 똠"),
        (WINDOWS_1251, "я да"),
    ];
    let words = few.iter().flat_map(|(encoding, words)| words.split(' ').map(|word| encoding.encode(word).0));
    let mut wrong_guesses = 0;
    for word in words.chain([b"\x87\x9a"[..].into(), b"\xed\x40"[..].into()]) {
        let saved = [b"int one; // ", &*word, b"\nint two; // A \\ @\n"].concat();
        write_file(closed.project.join(FILE), &saved);
        let read = closed.client.call("read_file", json!({ "path": FILE }));
        wrong_guesses += usize::from(read["note"].to_string().contains("windows-1252"));
        let text = read["result"].as_str().unwrap();
        let edited = text.replace("one", "first").replace("two", "second");
        let everywhere = |old| json!([{"path": FILE, "oldText": old, "newText": "_", "replaceAll": true}]);
        let around = [patch(text, &edited), json!([{"path": FILE, "content": edited}])];
        for files in around.into_iter().chain(["A", "\\", "@"].map(everywhere)) {
            let reply = closed.send(files);
            let bytes = closed.bytes(FILE);
            assert!(bytes.windows(word.len()).any(|part| *part == *word), "{word:x?} in {bytes:x?}: {reply}");
            if reply.get("error").is_some() {
                assert_eq!((&reply["outcome"], &bytes), (&json!("not_run"), &saved));
            } else {
                closed.revert(&reply);
            }
        }
        closed.write(patch("one", "first"));
    }
    assert!(wrong_guesses > 0);
}

#[test]
fn bytes_outside_a_patch_never_change() {
    let japanese = SHIFT_JIS.encode("// プレイヤーの速度を表示する。とても大切な設定です\r\n").0;
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    type Spell<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let narrow: Spell = &|text| text.into();
    let cases: [(Vec<u8>, &[u8], Spell); 4] = [
        // Each of these two characters has another code, which an encoder would choose.
        (japanese.into_owned(), b"\x87\x9a\xed\x40", narrow),
        ("\u{feff}é\r\n".into(), b"\xe3\x81", narrow),
        ("a\r\nb\r\n".into(), b"\n\r\r\n\r", narrow),
        (wide("\u{feff}敵\r\n"), b"\x00\xd8", &wide),
    ];
    let mut closed = Closed::with(&[]);
    for (start, odd, spell) in cases {
        let saved =
            |word: &str| [&start[..], odd, &spell(word), odd, &spell(word), odd, &spell(";\r\n\r\n\r\n")].concat();
        write_file(closed.project.join(FILE), saved("x"));
        let all = closed.write(json!([{"path": FILE, "oldText": "x", "newText": "long", "replaceAll": true}]));
        assert_eq!((closed.bytes(FILE), &all["result"]["changed"][0]["replaced"]), (saved("long"), &json!(2)));

        // The odd bytes stand in `oldText` only to find the place.
        let text = closed.client.ok("read_file", json!({ "path": FILE })).as_str().unwrap().to_owned();
        let shorter = text.replacen("long", "x", 1);
        if !text.is_ascii() {
            let across = patch(&text, &text.replace("long", "x"));
            assert_failure(&closed.send(across), "not_run", "would change the bytes");
        }
        closed.write(json!([patch(&text, &shorter)[0], patch("long", "x")[0]]));
        assert_eq!(closed.bytes(FILE), saved("x"));
    }
}

#[test]
fn each_kind_of_line_end_counts_lines_and_is_kept() {
    let mut closed = Closed::with(&[]);
    for end in ["\n", "\r\n", "\r"] {
        let saved = |text: &str| text.replace('\n', end);
        write_file(closed.project.join(FILE), saved("a\nb\nc\n"));
        assert_eq!(closed.client.ok("read_file", json!({"path": FILE, "startLine": 2})), saved("b\nc\n"));
        closed.write(json!([patch("a\nb", "a\nnew\nb")[0], patch(&saved("b\nc"), &saved("b\nd"))[0]]));
        assert_eq!(closed.bytes(FILE), saved("a\nnew\nb\nd\n").as_bytes());
        closed.write(json!([{"path": FILE, "content": "x\ny\n"}]));
        assert_eq!(closed.bytes(FILE), saved("x\ny\n").as_bytes());
    }
}
