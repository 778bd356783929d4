//! Space files, projects and links: those of every format version open, and damaged ones are refused.

use serde_json::{Value, json};
use tunelab_engine::space::{Domain, Preference};
use tunelab_import::{Dataset, Kind, Project, Satisfied, Schema, Usage, decode_link, encode_link, limits, read_space};

use crate::{assert_says, bound, fixture, table};

pub fn saved(name: &str) -> String {
    String::from_utf8(fixture(&format!("formats/v1/{name}"))).unwrap()
}

fn assert_first_schema(schema: &Schema) {
    let [speed, terrain, load, latency, ok] = &schema.fields[..5] else { panic!("five fields") };
    assert_eq!((speed.usage, &*speed.unit, speed.cost), (Usage::Configuration, "m/s", 0.25));
    assert_eq!((&speed.domain, speed.prefer), (&Domain::Continuous { min: 0.0, max: 5.0 }, Some(Preference::High)));
    assert_eq!((terrain.usage, &terrain.domain), (Usage::Environment, &Domain::categorical(&["flat", "éboulis"])));
    assert_eq!(load.domain, Domain::Integer { min: 0.0, max: 20.0 });
    assert_eq!((&latency.satisfied, latency.target), (&Satisfied::Under(200.0), 0.9));
    assert_eq!(ok.satisfied, Satisfied::Values(vec!["yes".into(), "late".into()]));
}

#[test]
fn a_version_1_space_file_opens() {
    let (schema, notes) = read_space(saved("space.json").as_bytes()).unwrap();
    assert_first_schema(&schema);
    assert!(notes.is_empty());
}

#[test]
fn a_version_1_project_and_link_open() {
    let from_file = Project::<Value>::read(saved("project.json").as_bytes());
    for project in [from_file.unwrap(), decode_link(&saved("link.txt")).unwrap()] {
        assert_eq!(project.settings, json!({ "seed": 7 }));
        let Dataset { name, table, schema } = project.data.unwrap();
        assert_first_schema(&schema);
        assert_eq!((&*name, table.rows()), ("trials.csv", 3));
        let expected = "speed,terrain,load,latency,ok\n0.5,flat,3,true,true\n4,éboulis,17,false,false\n";
        assert_eq!(bound(&table, &schema).unwrap().csv, expected);
    }
}

#[test]
fn a_file_is_told_from_its_start() {
    assert_eq!(Kind::of(format!("\u{feff}{}", &saved("space.json")[..60]).as_bytes()), Kind::Space);
    assert_eq!(Kind::of(saved("project.json").as_bytes()), Kind::Project);
    assert_eq!(Kind::of(b"variables,data\n1,2"), Kind::Table);
}

#[test]
fn a_half_edited_schema_is_saved_and_opened() {
    let table = table("x,kind,ok\n1.5,a,yes\n2,b,no");
    let (mut schema, _) = Schema::infer(&table, &[]).unwrap();
    schema.fields[0].domain = Domain::Continuous { min: f64::NAN, max: -1.0 };
    schema.fields[1].domain = Domain::categorical(&[]);
    schema.fields[2].satisfied = Satisfied::Over(f64::INFINITY);
    let written = Project::new((), Some(Dataset { name: "draft".into(), table, schema })).write();
    let data = Project::<()>::read(written.as_bytes()).unwrap().data.unwrap();
    assert_eq!(data.table.rows(), 2);
    assert_says(data.schema.space(), "minimum of \"x\"");
}

#[test]
fn a_wrong_space_file_is_told_why() {
    for (from, to, message) in [
        ("\"version\": 1", "\"version\": 2", "newer version"),
        ("\"max\": 5", "\"max\": -5", "minimum of \"speed\""),
        ("\"max\": 5", "\"max\": \"5\"", "expected a number at line 4"),
        ("\"max\": 20", "\"max\": 20,", "not valid JSON"),
        ("0.25", "25", "cost of \"speed\""),
        ("0.9", "90", "target of \"latency\""),
        ("\"high\"", "\"fast\"", "one of \"low\", \"high\""),
        ("\"load\"", "\"speed\"", "used twice"),
        ("under", "below", "\"satisfied\" of \"latency\""),
    ] {
        assert_says(read_space(saved("space.json").replace(from, to).as_bytes()), message);
    }
    let (_, notes) = read_space(saved("space.json").replace("cost", "price").as_bytes()).unwrap();
    assert!(notes[0].contains("\"price\""));
}

#[test]
fn a_damaged_or_newer_project_is_refused() {
    let project = saved("project.json");
    let read = |text: &str| Project::<Value>::read(text.as_bytes());
    assert_says(read(&project[..project.len() / 2]), "cut short");
    assert_says(read(&project.replace("\"version\": 1", "\"version\": 2")), "newer version");
    assert_says(read(&project.replace("[2, 3, 5]", "[2, 3]")), "wrong number of cells");
}

#[test]
fn a_damaged_newer_or_oversized_link_is_refused() {
    let link = saved("link.txt");
    (0..link.trim().len()).for_each(|end| assert_says(decode_link::<Value>(&link[..end]), "damaged or cut short"));
    assert_says(decode_link::<Value>(&link.replacen('1', "2", 1)), "newer version");
    let zeros = vec![b'0'; limits::UNPACKED_LINK_BYTES + 1];
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&zeros, 1);
    let bomb = base64::Engine::encode(&base64::engine::general_purpose::URL_SAFE_NO_PAD, bomb);
    assert_says(decode_link::<Value>(&format!("1.{bomb}")), "larger than the limit");
    assert_says(encode_link(&vec!["0".repeat(1000); limits::UNPACKED_LINK_BYTES / 1000]), "larger than the limit");
}
