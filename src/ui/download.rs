//! Hands the user a file.

use std::time::Duration;

use js_sys::Array;
use leptos::prelude::*;
use tunelab_charts::Table;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, HtmlAnchorElement, Url};

/// `content` is a string or a `Blob`.
pub fn download(name: &str, content: &JsValue) {
    let save = || -> Result<(), JsValue> {
        // A type of its own would make some browsers change the name's extension.
        let options = web_sys::BlobPropertyBag::new();
        options.set_type("application/octet-stream");
        let url = Url::create_object_url_with_blob(&Blob::new_with_blob_sequence_and_options(
            &Array::of1(content),
            &options,
        )?)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        set_timeout(move || _ = Url::revoke_object_url(&url), Duration::from_secs(60));
        Ok(())
    };
    save().expect("a page can make a link to a blob");
}

pub fn download_csv(stem: &str, table: &Table) {
    // Without a byte-order mark, Excel misreads UTF-8.
    download(&format!("{stem}.csv"), &format!("\u{feff}{}", tunelab_import::write_csv(table.records())).into());
}
