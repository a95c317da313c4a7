//! One small table in every form that people save it in, and the files that must be refused.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use unspiral_core::Result;
use unspiral_core::data::table::Table;
use unspiral_core::data::{Data, Source};
use unspiral_core::settings::{Dataset, Settings};
use unspiral_core::support::work::finish;
use unspiral_reader::{Options, TableFile, check_size};

const FRUIT: &str = include_str!("../../../tests/fixtures/tables/fruit.csv");

fn read_with(bytes: impl AsRef<[u8]>, options: Value) -> Result<Table> {
    let options = Options::new(&options)?;
    let mut file = TableFile::new(bytes.as_ref())?;
    file.preview(&options)?;
    // Lines and unused cells differ from form to form.
    Ok(Table { origin: Default::default(), ..file.table("", &options)? })
}

fn read(bytes: impl AsRef<[u8]>) -> Table {
    read_with(&bytes, json!({}))
        .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes.as_ref())))
}

/// The label's name, then the features'.
fn names(text: &str) -> String {
    let table = read(text);
    [&table.label]
        .into_iter()
        .chain(&table.columns)
        .map(|column| &column.name[..])
        .collect::<Vec<_>>()
        .join("|")
}

/// The fruit, with each cell rewritten.
fn rewritten(separator: &str, cell: impl Fn(usize, usize, &str) -> String) -> String {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(FRUIT.as_bytes());
    let line = |(row, record): (usize, csv::Result<csv::StringRecord>)| {
        let cells: Vec<String> =
            record.unwrap().iter().enumerate().map(|(column, text)| cell(row, column, text)).collect();
        cells.join(separator) + "\n"
    };
    reader.records().enumerate().map(line).collect()
}

#[test]
fn the_clean_file_gives_the_right_table() {
    let table = read(FRUIT);
    assert_eq!(names(FRUIT), "fruit|weight (g)|width (cm)|orchard");
    assert_eq!(table.label.categories, ["apple", "poire d'été", "red plum"]);
    assert_eq!(table.label.values.to_vec(), [[0.0; 4], [1.0; 4], [2.0; 4]].concat());
    assert_eq!(table.columns[0].values.to_vec()[..3], [151.5, 1172.0, 140.25]);
    assert!(table.columns[1].values.to_vec()[2].is_nan() && table.columns[2].values.to_vec()[5].is_nan());
    assert_eq!(table.columns[2].categories, ["Höhe", "Tal"]);

    let preview = TableFile::new(FRUIT.as_bytes()).unwrap().preview(&Options::default()).unwrap();
    let said = preview
        .columns
        .iter()
        .map(|column| &column.note)
        .chain(&preview.notes)
        .cloned()
        .collect::<Vec<_>>()
        .join("\n");
    for words in
        ["row numbers", "dates", "free text", "12 rows with 4 inputs", "2 missing cells", "label: 1 row"]
    {
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn every_form_gives_the_same_table() {
    let plain = |_, _, cell: &str| cell.to_string();
    let quoted = |_, _, cell: &str| format!("\"{cell}\"");
    let german = |_, _, cell: &str| cell.replace('.', ",").replace("1172", "1.172");
    let texts = [
        FRUIT.replace('\n', "\r\n"),
        FRUIT.replace('\n', "\r"),
        FRUIT.trim_end().into(),
        FRUIT.replace('\n', "\n\n,,,,,,\n"),
        format!("\u{feff}{FRUIT}"),
        format!(
            "Harvest of 2026,,,,,,\nSamples:,13,,,,,\n\n{FRUIT}Total,,2567.75,63.1,,,\n\nSource: our scales\n"
        ),
        format!("# weighed, washed, and sorted\n% by us\n{}", FRUIT.replace("\n5,", "\n# pears follow\n5,")),
        format!("sep=;\n{}", rewritten(";", german)),
        format!("{FRUIT}{}", FRUIT.lines().next().unwrap()),
        rewritten("\t", plain),
        rewritten("\t", german),
        rewritten("|", plain),
        rewritten(",", quoted),
        rewritten(" ; ", plain),
        rewritten(",", |row, column, cell| format!("\"{}\"", german(row, column, cell))),
        rewritten(
            "  \t ",
            |row, column, cell| if cell.is_empty() { "?".into() } else { quoted(row, column, cell) },
        ),
        FRUIT.replace("1172", "\"1,172\"").replace("NA", "?").replace(",190,", ", 1.9e2 ,"),
        FRUIT.replacen("apple", " APPLE ", 1).replacen("red plum", "Red  plum", 1),
        FRUIT.replacen("apple", "apple.", 1).replacen("'été", "’e\u{301}te\u{301}", 1),
        rewritten(
            "\t",
            |row, column, cell| {
                if row > 0 && column == 2 { format!("{cell} g") } else { cell.replace(" (g)", "") }
            },
        ),
        FRUIT.replace(" (g)", "").replace(" (cm)", "").replacen('\n', "\n,,g,cm,,,\n", 1),
        FRUIT.replace("2026-09-0", "9/26/0"),
        rewritten(
            "\t",
            |row, column, cell| {
                if row > 0 && column == 1 { format!("{}/09/2026", &cell[8..]) } else { cell.into() }
            },
        ),
        rewritten(
            "\t",
            |_, column, cell| {
                if column == 3 && cell.contains('.') { format!("{cell}E+00") } else { cell.into() }
            },
        ),
        FRUIT.replacen('\n', "\n,,g,,,,\n", 1),
        FRUIT.replace("2026-09-0", "Sep 2026 "),
        FRUIT.replace(" (g)", "").replace(" (cm)", "").replacen('\n', "\n,,(g),[cm],,,\n", 1),
    ];
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{FRUIT}").encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    let encoded = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        FRUIT.chars().map(|letter| letter as u8).collect(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(
            format!("{:?}", read(&bytes)),
            format!("{:?}", read(FRUIT)),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn headers_and_labels_are_found() {
    let rows = |line: &dyn Fn(usize, f64, f64) -> String| {
        (0..12)
            .map(|row| line(row, (row * 7 % 11) as f64 + 0.5, (row * 5 % 13) as f64 - 0.25) + "\n")
            .collect::<String>()
    };
    let plain = rows(&|row, a, b| format!("{a} {b} {}", row % 2));
    let word = |row: usize| ["cat", "dog"][row % 2];
    for (text, expected) in [
        (plain.clone(), "column 3|column 1|column 2"),
        (format!("# a b side\n{plain}"), "side|a|b"),
        (format!("0 1 2\n{plain}"), "2|0|1"),
        (
            format!(
                "@relation r\n@attribute p real\n@attribute 'q r' real\n@attribute s {{0, 1}}\n@data\n{}",
                plain.replace(' ', ",")
            ),
            "s|p|q r",
        ),
        (
            format!("a b pet\n{}", rows(&|row, a, b| format!("\"{}\" {a} {b} {}", row + 1, word(row)))),
            "pet|a|b",
        ),
        (format!("pet,x,y\n{}", rows(&|row, a, b| format!("{},{a},{b}", word(row)))), "pet|x|y"),
        (format!("a,pet,b\n{}", rows(&|row, a, b| format!("{a},{},{b}", word(row)))), "pet|a|b"),
        (format!("a,Class,b\n{}", rows(&|row, a, b| format!("{a},{},{b}", row % 3))), "Class|a|b"),
        (
            format!(
                "town,area,price\n{}",
                rows(&|row, a, b| format!("{},{a},${b}", word(row)).replace("$-", "-$"))
            ),
            "town|area|price",
        ),
        (
            format!("400,410,420,pet\n{}", rows(&|row, a, b| format!("{a},{b},{a},{}", word(row)))),
            "pet|400|410|420",
        ),
        (
            format!(
                "land,2019,2020,2021\n{}",
                rows(&|row, a, b| format!("L{row},{},{},{}", a * 20.0, b * 40.0, a * 60.0))
            ),
            "2021|2019|2020",
        ),
        (
            format!(
                "ticket,a,label\n{}",
                rows(&|row, a, _| format!("{}{},{a},{}", ["A/5 ", "", ""][row % 3], 700 + row * 31, row % 2))
            ),
            "label|a",
        ),
        (format!("price,a,town\n{}", rows(&|row, a, b| format!("{a},{b},T{}", row % 3))), "town|price|a"),
        (
            format!("tag,a,label\n{}", rows(&|row, a, _| format!("Marker{},{a},{}", row % 3, row % 2))),
            "label|tag|a",
        ),
        (
            format!(
                "pet,a,b\n{}Average,5.1,5.6\nStd Dev,3,4\n",
                rows(&|row, a, b| format!("{},{a},{b}", word(row)))
            ),
            "pet|a|b",
        ),
        (
            format!("mark,a,b\n{}", rows(&|row, a, b| format!("{},{a},{b}", ["good", "average"][row / 6]))),
            "mark|a|b",
        ),
        (
            rows(&|row, a, b| format!("{},{},{a},{b}", 84_000 + row * 977, word(row))),
            "column 2|column 3|column 4",
        ),
        (
            rows(&|row, a, b| format!("{a}  {b}  {a}\t\"big {}\"", word(row))),
            "column 4|column 1|column 2|column 3",
        ),
        (format!("day,height\n{}", rows(&|row, a, _| format!("{row},{a}"))), "height|day"),
        (
            format!(
                "userId,a,k,pet\n{}",
                rows(&|row, a, _| format!("{},{a},5,{}", 9000 + row * row * 31, word(row)))
            ),
            "pet|a",
        ),
        (
            format!("pet,sound\n{}", rows(&|row, _, _| format!("{},{}", word(row), word(row / 2)))),
            "sound|pet",
        ),
        (rows(&|row, _, _| format!("{},{}", word(row), word(row / 2))), "column 2|column 1"),
        (
            rows(&|row, a, b| format!("{a}\t{}{b}\t{}", "\t".repeat(row / 9), row % 2)),
            "column 3|column 1|column 2",
        ),
    ] {
        assert_eq!((names(&text), read(&text).rows()), (expected.into(), 12), "{text}");
    }
}

#[test]
fn the_user_can_choose_by_header_or_index() {
    let table = read_with(FRUIT, json!({ "label": "Weight (g)", "features": [3, "fruit"] })).unwrap();
    assert!(table.label.categories.is_empty() && table.rows() == 13);
    assert_eq!([&table.columns[0].name, &table.columns[1].name], ["width (cm)", "fruit"]);
    for money in ["a;b\n30.162 €;0\n1.500 €;1\n", "a,b\n\"$30,162\",0\n\"$1,500\",1\n"] {
        assert_eq!(read(money).columns[0].values.to_vec(), [30_162.0, 1500.0]);
    }
    let thousands = "a\tb\n1,234\t0\n950\t1\n";
    assert_eq!(
        read_with(thousands, json!({ "decimal": "point" })).unwrap().columns[0].values.to_vec(),
        [1234.0, 950.0]
    );
    assert_eq!(
        read_with(thousands, json!({ "decimal": "comma" })).unwrap().columns[0].values.to_vec(),
        [1.234, 950.0]
    );
}

#[test]
fn a_refusal_names_the_cause_and_the_line() {
    let wide = format!("{0}1\n{1}0\n", "0.5,".repeat(1025), "1.5,".repeat(1025));
    let classes: String = (0..68).map(|row| format!("{row}.5,c{}\n", row % 17)).collect();
    for (bytes, options, words) in [
        (" \n".into(), json!({}), "empty"),
        ("PK\x03\x04rest".into(), json!({}), "paste"),
        ("GIF89a\0\0".into(), json!({}), "binary"),
        ("[{\"a\": 1}]".into(), json!({}), "JSON"),
        ("1\n2\n3\n".into(), json!({}), "one column"),
        ("a,b,label\n1.5,2.5,x\n2.5,1.5,X\n".into(), json!({}), "one class"),
        ("1.5,2.5,1\n2.5,1.5,1\n3.5,0.5,1\n".into(), json!({}), "one class"),
        (
            FRUIT.replace("163", "16e").replace('\n', "\r\n"),
            json!({}),
            "Line 5: \"16e\" in the column \"weight (g)\"",
        ),
        (FRUIT.replace("178.5", "178,5"), json!({}), "Line 6 has 8 cells"),
        (FRUIT.replace("178.5,", ""), json!({}), "Line 6 has 6 cells"),
        (FRUIT.replace(",Fell", ",\"Fell"), json!({}), "Line 7 opens a quote"),
        (FRUIT.replace("\n9,", "\nPlums, dried\n9,"), json!({}), "Line 10 holds \"Plums"),
        ("{\\rtf1\\ansi a,b\\par\n1,2\\par\n}".into(), json!({}), "RTF"),
        ("{ \"a\": [1, 2],\n\"b\": [3, 4] }".into(), json!({}), "JSON"),
        ("[1, 2, 0]\n[3, 4, 1]\n".into(), json!({}), "JSON"),
        ("@attribute a real\n@attribute b real\n@data\n{0 1, 1 2}\n".into(), json!({}), "sparse ARFF"),
        ("a,b\n1.5,\"$1,200\"\n2.5,\"$1,900\"\n3.5,\"$1".into(), json!({}), "Line 4 opens a quote"),
        (
            "a,b,pet\nabout 3,2.5,cat\n1.5,1,dog\n2.5,7,cat\n3.5,2,dog\n".into(),
            json!({}),
            "Line 2: \"about 3\"",
        ),
        (
            "a\tb\n1,234\t0\n950\t1\n".into(),
            json!({}),
            "Line 2: \"1,234\" in the column \"a\" could have decimals or thousands",
        ),
        ("a,b\n1e300,0\n2,1\n".into(), json!({}), "too large"),
        ("0.5,1\n1.5,0\n".repeat(100_001), json!({}), "200,000 rows"),
        (
            FRUIT.replace("Tal,,apple", "Tal,\",apple").replace("Höhe,,red plum\n10", "Höhe,\",red plum\n10"),
            json!({}),
            "Line 5 opens a quote",
        ),
        ("a;b\n63.657;0\n1.500;1\n".into(), json!({}), "decimals or thousands"),
        (wide, json!({}), "1025 inputs"),
        (classes, json!({}), "17 classes"),
        (FRUIT.into(), json!({ "label": "colour" }), "\"colour\""),
        (FRUIT.into(), json!({ "label": 7 }), "0 to 6"),
        (FRUIT.into(), json!({ "label": 6, "features": [2, 6] }), "features names \"fruit\""),
        (FRUIT.into(), json!({ "features": "all" }), "features must be"),
        (FRUIT.into(), json!({ "task": "regression" }), "holds words"),
    ] {
        let message = read_with(bytes, options).map(|table| table.rows()).expect_err(words).0;
        assert!(message.contains(words), "{words}: {message}");
    }
    assert!(check_size(134e6).is_ok() && check_size(135e6).unwrap_err().0.contains("128 MB"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_bytes_panic_the_reader_and_any_table_makes_finite_data(
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..60),
            "([-0-9.,;\t \"#@%aé(]{0,3}[,;\t\r\n]){0,30}".prop_map(String::into_bytes),
            prop::collection::vec((0..FRUIT.len(), 0..30usize, "[\\PC\n,\"]{0,2}"), 0..6).prop_map(|cuts| {
                cuts.into_iter().fold(FRUIT.as_bytes().to_vec(), |bytes, (at, length, new)| {
                    [&bytes[..at.min(bytes.len())], new.as_bytes(), &bytes[(at + length).min(bytes.len())..]].concat()
                })
            }),
        ],
        header: Option<bool>,
        separator in prop::option::of(prop::sample::select(&["comma", "tab", "blanks"][..])),
    ) {
        if let Ok(table) = read_with(bytes, json!({ "header": header, "separator": separator })) {
            let source = Source { table: Some(table.into()), ..Source::default() };
            let data = finish(Data::build(Settings { dataset: Dataset::Table, ..Settings::default() }, source));
            assert!(data.train > 0 && data.inputs.iter().chain(&data.labels).all(|value| value.is_finite()));
        }
    }
}
