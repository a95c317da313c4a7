//! Every guess is shown, and can be overruled.

use serde_json::{Value, json};
use unspiral_core::data::table::Table;
use unspiral_reader::{LineRole, Options, Preview, TableFile};

/// Twenty rows of two measurements, with what `line` makes of them.
fn rows(line: impl Fn(usize, f64, usize) -> String) -> String {
    (0..20).map(|row| line(row, (row * 7 % 11) as f64 + 0.5, 40 + row * 17 % 23) + "\n").collect()
}

fn pet(row: usize) -> &'static str {
    ["cat", "dog", "dog"][row % 3]
}

fn pets() -> String {
    rows(|row, a, b| format!("P{row},{a},{b},{}", pet(row)))
}

fn open(text: impl AsRef<[u8]>, options: &Options) -> (Preview, Option<Table>) {
    let mut file = TableFile::new(text.as_ref()).unwrap();
    (file.preview(options).unwrap(), file.table("", options).ok())
}

fn read(text: impl AsRef<[u8]>, options: Value) -> (Preview, Table) {
    let (preview, table) = open(text, &Options::new(&options).unwrap());
    let table = table.unwrap_or_else(|| panic!("{:?}", preview.problem));
    (preview, table)
}

/// Such as `20 pet|a|b`.
fn outline(table: &Table) -> String {
    let names: Vec<&str> =
        [&table.label].into_iter().chain(&table.columns).map(|column| &column.name[..]).collect();
    format!("{} {}", table.rows(), names.join("|"))
}

fn skipped(preview: &Preview) -> Vec<usize> {
    preview
        .lines
        .iter()
        .filter(|line| line.role == LineRole::Skipped && !line.reason.is_empty())
        .map(|line| line.number)
        .collect()
}

#[test]
fn lines_are_skipped_only_on_evidence_and_each_is_listed() {
    let (pets, head) = (pets(), "id,a,b,pet\n");
    let scores = format!("id,a,b\n{}", rows(|row, a, b| format!("P{row},{a},{b}")));
    let (a, b): (f64, usize) =
        (0..20).fold((0.0, 0), |(a, b), row| (a + (row * 7 % 11) as f64 + 0.5, b + 40 + row * 17 % 23));
    for (text, expected, lines) in [
        (format!("{head}P99,,,cat\n{pets}"), "21 pet|a|b", &[][..]),
        (format!("{head}P99,#NUM!,#NAME?,cat\n{pets}"), "21 pet|a|b", &[]),
        (format!("Survey,Spring,,\nYear,2024,,\n,,,\n{head}{pets}"), "20 pet|a|b", &[1, 2]),
        (format!("{head}{}", pets.replace("P5,", "Meadow,,,\nP5,")), "20 pet|a|b", &[7]),
        (format!("{head}{pets}P77,1.5,about 7,\n"), "20 pet|a|b", &[22]),
        (format!("{scores}Total,{a},{b}\nMean,{},{}\n", a / 20.0, b as f64 / 20.0), "20 b|a", &[22, 23]),
        (format!("{scores},{a},{b}\n"), "20 b|a", &[22]),
        (format!("{scores}Total,{},{}\n", a - 3.0, b + 40), "20 b|a", &[22]),
        (format!("{scores}Class average,{}, {}\n", a / 20.0, b as f64 / 20.0), "20 b|a", &[22]),
        (format!("a,b\n{}\n{a},{b}\n", rows(|_, a, b| format!("{a},{b}"))), "20 b|a", &[23]),
        (format!("{head}{pets}Max,10.5,62,cat\n"), "21 pet|a|b", &[]),
        (format!("{scores}Max,{},{}\n", a / 20.0, b as f64 / 20.0), "21 b|a", &[]),
        (format!("{head}{}", pets.replace('\n', ",\n")), "20 pet|a|b", &[]),
        (format!("id,450,520,pet\n{pets}"), "20 pet|450|520", &[]),
        (format!(",0,1\n{}", rows(|row, a, b| format!("{row},{a},{b}"))), "20 1|0", &[]),
        (
            format!("1,2,fox\n{}", rows(|row, _, b| format!("{},{b},{}", row % 7, pet(row)))),
            "21 column 3|column 1|column 2",
            &[],
        ),
        (
            format!(
                "Survey,March,\np,q,pet\n{}",
                rows(|row, _, b| format!("{},{},{}", pet(b), pet(row / 2), pet(row)))
            ),
            "20 pet|p|q",
            &[1],
        ),
        (format!("a,cat\n{}", rows(|row, a, _| format!("{a},{}", pet(row)))), "20 cat|a", &[]),
        (format!("As weighed in early March\n{head}{pets}").replace(',', " "), "20 pet|a|b", &[1]),
        (format!("Pets,20,,\n{head}{pets}"), "20 pet|a|b", &[1]),
        (format!("t,v\ns,m/s\n{}", rows(|_, a, b| format!("{a},{b}"))), "20 v (m/s)|t (s)", &[2]),
        (format!("{scores}Max,10.5,62\n"), "20 b|a", &[22]),
        (format!("{scores}Max,7.25,44\nMin,2.25,47\n"), "22 b|a", &[]),
        (
            format!("20,2,cat,dog\n{}", rows(|row, a, b| format!("{a},{b},{}", row % 2))),
            "20 column 3|column 1|column 2",
            &[1],
        ),
        (
            format!(
                "id\tpet\ta\tb\ns\td\tc\tc\nmeta\tclass\t\tignore\n{}",
                rows(|row, a, b| format!("{row}\t{}\t{a}\t{b}", pet(row)))
            ),
            "20 pet|a",
            &[2, 3],
        ),
        (
            format!("x\tpet\nd\td\n\tclass\n{}", rows(|row, _, _| format!("{}\t{}", pet(row / 2), pet(row)))),
            "20 pet|x",
            &[2, 3],
        ),
        (format!("Year,a,b\n{}", rows(|row, a, b| format!("{},{a},{b}.5", 1990 + row))), "20 b|Year|a", &[]),
        (
            format!(",Unnamed: 0,a,pet\n{}", rows(|row, a, b| format!("{b},{b},{a},{}", pet(row)))),
            "20 pet|a",
            &[],
        ),
    ] {
        let (preview, table) = read(&text, json!({}));
        assert_eq!((&outline(&table)[..], &skipped(&preview)[..]), (expected, lines), "{text}");
    }
}

#[test]
fn the_user_can_give_any_line_its_role() {
    let text = format!("r,1,2,s\nid,a,b,pet\nQ,1,2,3,4\n{}# P,1.5,44,cat\nother,table\n1,2\n", pets());
    let mut options = Options::default();
    for (line, role) in [(2, LineRole::Header), (3, LineRole::Skipped), (24, LineRole::Last)] {
        let (preview, table) = open(&text, &options);
        assert!(table.is_none() && preview.lines.iter().any(|shown| shown.number == line), "{line}");
        options.form.give_role(line, role, &preview.chosen.form);
    }
    let (preview, table) = open(&text, &options);
    assert_eq!((outline(&table.unwrap()), skipped(&preview)), ("21 pet|a|b".into(), vec![1, 3, 25, 26]));
    options.form.give_role(6, LineRole::First, &preview.chosen.form);
    let table = open(&text, &options).1.unwrap();
    assert_eq!((outline(&table), table.origin.lines[0]), ("19 pet|a|b".into(), 6));
}

#[test]
fn the_user_can_say_how_a_column_is_read() {
    let text = format!(
        "a,code,gene\nabout 3,1,NA\n{}",
        rows(|row, a, _| format!("{a},{},{}", row % 4, ["AA", "Aa", "aa"][row % 3]))
    );
    let (preview, table) =
        read(&text, json!({ "numbers": ["a"], "categories": ["code"], "matchCase": [2], "keepNa": [2] }));
    assert_eq!(table.label.categories, ["AA", "Aa", "aa", "NA"]);
    assert!(table.columns[0].values.to_vec()[0].is_nan() && table.columns[1].categories.len() == 4);
    assert_eq!(
        (preview.columns[2].match_case, preview.columns[2].keep_na, &preview.columns[2].bars[..]),
        (Some(true), Some(true), &[7, 7, 6, 1][..])
    );
}

#[test]
fn only_a_name_settles_the_label() {
    let lopsided = rows(|row, a, _| format!("{},{a},{}", row % 4, usize::from(row == 3)));
    for (text, label, is_asked) in [
        (format!("id,a,b,Target\n{}", pets()), "Target", false),
        (format!("id,a,b,pet\n{}", pets()), "pet", true),
        (lopsided, "column 1", true),
        (format!("a,b,Remarks\n{}", rows(|_, a, b| format!("{a},{b}.5,ok"))), "b", true),
        (format!("x,y,pet\n{}", rows(|row, a, b| format!("{a},{b},{}", pet(row)))), "pet", true),
        (
            format!(
                "a,b,set,P(cat)\n{}",
                rows(|row, a, b| format!("{a},{b}.5,{},0.{row}", ["train", "test"][row % 2]))
            ),
            "b",
            false,
        ),
    ] {
        let (preview, table) = read(text, json!({}));
        assert_eq!((&table.label.name[..], preview.suggestion.is_some()), (label, is_asked));
    }
}

#[test]
fn a_question_leaves_every_answer_open() {
    let text = format!("a,price\n{}", rows(|row, _, b| format!("{row},\"{b},{b}1\"")));
    let (preview, table) = open(&text, &Options::default());
    assert!(table.is_none() && preview.chosen.form.decimal.is_none() && preview.columns.len() == 2);
    assert_eq!(read(&text, json!({ "decimal": "point" })).1.label.values.to_vec()[0], 40_401.0);
}

#[test]
fn a_leak_and_too_many_classes_are_pointed_out() {
    let warnings = |text: String| open(text, &Options::default()).0.warnings.concat();
    assert_eq!(warnings(format!("id,a,b,pet\n{}", pets())), "");
    for leak in [|row| pet(row).to_uppercase(), |row| format!("{}.{row}", pet(row).as_bytes()[0])] {
        let text = format!("a,leak,label\n{}", rows(|row, a, _| format!("{a},{},{}", leak(row), pet(row))));
        assert!(warnings(text).starts_with("\"leak\" gives the label away"));
    }
    let letters: String =
        (0..104).map(|row| format!("{},{}.5,{}\n", char::from(b'A' + row % 26), row % 7, row % 5)).collect();
    assert!(warnings(letters).contains("\"column 1\" may be the label, but it has 26 classes"));
}

#[test]
fn arff_says_what_its_columns_are() {
    let comments = "% a long preamble\n".repeat(500);
    let body = rows(|row, a, _| format!("{a},{},'{}, it\\'s'", row % 3, pet(row)));
    let text = format!(
        "{comments}@RELATION r\n@ATTRIBUTE 'a b' REAL\n@attribute code {{0,1,2}}\n@attribute class {{x}}\n@data\n{body}"
    );
    let table = read(text, json!({})).1;
    assert_eq!((outline(&table), table.columns[1].categories.len()), ("20 class|a b|code".into(), 3));
    assert_eq!(table.label.categories, ["cat, it's", "dog, it's"]);
}

#[test]
fn workbooks_open_at_their_fullest_sheet() {
    for kind in ["xlsx", "xls", "ods"] {
        let bytes =
            std::fs::read(format!("{}/../../tests/fixtures/tables/pets.{kind}", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let (preview, table) = read(&bytes, json!({}));
        assert_eq!(
            (outline(&table), &preview.sheets[..]),
            ("8 pet|mass".into(), &["About".into(), "Pets".into()][..])
        );
        assert_eq!(
            (&table.columns[0].values.to_vec()[..2], table.origin.lines[0], &preview.columns[0].cells[0][..]),
            (&[1.125, 3.125][..], 4, "2026-03-01")
        );
        let (preview, table) = open(&bytes, &Options::new(&json!({ "sheet": "about" })).unwrap());
        assert!(table.is_none() && preview.problem.unwrap().contains("one column"));
    }
}
