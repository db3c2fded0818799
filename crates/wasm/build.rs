fn main() {
    // Compiling and playing recurse, and get as much room as on a main thread.
    if std::env::vars().any(|(name, value)| name == "CARGO_CFG_TARGET_ARCH" && value == "wasm32") {
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 8 << 20);
        println!("cargo::rustc-link-arg-cdylib=--compress-relocations");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
