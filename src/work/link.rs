//! A setup as text: whole in projects and storage, and as short as can be in links.

use leptos::prelude::*;
use serde_json::Value;
use tunelab_engine::scenario::Scenario;
use tunelab_import::{decode_link, encode_link};

use super::refused;
use crate::bridge::Failure;
use crate::state::{Origin, Setup};

/// Begins a fragment that holds a whole project.
pub(super) const WITH_DATA: &str = "data=";

/// The address that opens a setup. It says nothing of a table, so a table's setup opens on the default scenario.
pub fn link(setup: &Setup) -> String {
    let mut setup = setup.clone();
    if setup.origin == Origin::Table {
        setup.switch(Origin::Scenario(Scenario::default()));
    }
    address(&fragment(&setup))
}

/// This page's address with another fragment.
pub(super) fn address(fragment: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    let page = here.split('#').next().unwrap_or_default();
    if fragment.is_empty() { page.into() } else { format!("{page}#{fragment}") }
}

/// Leaves out what equals the default, down to the fields of each group of settings. The default itself is empty.
pub(super) fn fragment(setup: &Setup) -> String {
    fn prune(value: &mut Value, default: &Value, depth: u8) {
        if let Value::Object(fields) = value {
            fields.retain(|name, field| default.get(name) != Some(&*field));
            fields.iter_mut().filter(|_| depth > 0).for_each(|(name, field)| prune(field, &default[name], depth - 1));
        }
    }
    if *setup == Setup::default() {
        return String::new();
    }
    let mut value = to_value(setup);
    prune(&mut value, &to_value(&Setup::default()), 1);
    encode_link(&value).unwrap_or_default()
}

pub(super) fn from_fragment(fragment: &str) -> Result<Setup, Failure> {
    if fragment.is_empty() { Ok(Setup::default()) } else { checked(decode_link(fragment).map_err(refused)?) }
}

fn to_value(setup: &Setup) -> Value {
    serde_json::to_value(setup).expect("a setup has only string keys")
}

pub(super) fn to_json(setup: &Setup) -> String {
    to_value(setup).to_string()
}

pub(super) fn from_json(settings: &str) -> Result<Setup, Failure> {
    checked(serde_json::from_str(settings).map_err(|error| refused(format!("The settings cannot be read: {error}.")))?)
}

fn checked(setup: Setup) -> Result<Setup, Failure> {
    let sound = setup.scenario().map_or(Ok(()), Scenario::validate);
    sound.map(|()| setup).map_err(|error| refused(format!("The scenario cannot be opened: {error}.")))
}
