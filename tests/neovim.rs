//! Drives headless Neovim, set up with the lines of `docs/editors.md`.
//!
//! It is ignored unless `$RIFT_NVIM`, or else `nvim`, is 0.11 or later, which `.ci/run` sees to.
#![allow(clippy::disallowed_methods, reason = "it makes files and runs an editor on them")]

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use libtest_mimic::{Arguments, Failed, Trial};

const CARD: &str = "card Spark\n  type: Spell\n  cost: [1]\n  text: Destroy a unit. Play a 1 [M] Cinder unit token.\n";
const TOKEN: &str = "token Cinder\n  type: Unit\n  might: 1\n";

/// A designer takes a quick fix, follows a name to another file, and deletes that file outside the editor.
const SESSION: &str = r#"
local function await(what, condition)
  assert(vim.wait(60000, condition), what .. ": " .. vim.inspect(vim.diagnostic.get()))
end
local function shows(codes)
  return function() return table.concat(vim.tbl_map(function(it) return it.code end, vim.diagnostic.get())) == codes end
end
vim.cmd.edit("set.rift")
await("the mistake is shown", shows("E0231"))
vim.fn.search("Destroy")
vim.lsp.buf.code_action({ apply = true })
await("the repair is taken", shows(""))
vim.cmd.write()

vim.fn.search("Cinder")
local place = vim.lsp.util.make_position_params(0, "utf-16")
local found = vim.lsp.get_clients()[1]:request_sync("textDocument/definition", place, 60000, 0)
os.remove(vim.uri_to_fname(found.result.uri))
await("the token is missed", shows("E0207"))
"#;

fn main() -> ExitCode {
    let is_recent = nvim().args(["--clean", "-c", "execute has('nvim-0.11') ? 'quit' : 'cquit'"]).output();
    let trial = Trial::test("a_card_is_repaired_and_a_change_on_disk_is_seen", drive);
    let trial = trial.with_ignored_flag(!is_recent.is_ok_and(|output| output.status.success()));
    libtest_mimic::run(&Arguments::from_args(), vec![trial]).exit_code()
}

fn nvim() -> Command {
    let mut command = Command::new(env::var_os("RIFT_NVIM").unwrap_or_else(|| "nvim".into()));
    command.arg("--headless");
    command
}

fn drive() -> Result<(), Failed> {
    let lines = include_str!("../docs/editors.md").split("```").find_map(|block| block.strip_prefix("lua"));
    let (home, set) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let [init, session] = ["init.lua", "session.lua"].map(|name| home.path().join(name));
    fs::write(&init, lines.ok_or("the docs have no lines for Neovim")?)?;
    fs::write(&session, SESSION)?;
    fs::write(set.path().join("set.rift"), CARD)?;
    fs::write(set.path().join("my tokens.rift"), TOKEN)?;

    let built = Path::new(env!("CARGO_BIN_EXE_rift")).parent().map(Path::to_owned);
    let path = env::join_paths(built.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())))?;
    let own_folders = ["CONFIG", "DATA", "STATE", "CACHE"].map(|kind| (format!("XDG_{kind}_HOME"), home.path()));
    let mut editor = nvim();
    editor.arg("-u").arg(init).arg("-l").arg(session).current_dir(set.path()).env("PATH", path).envs(own_folders);
    let output = editor.output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    assert_eq!(fs::read_to_string(set.path().join("set.rift"))?, CARD.replace("Destroy", "Kill"));
    Ok(())
}
