//! Which files on disk make the set of one folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rift_disk::{SetFile, Stamp, real};
use rift_import::Format;
use rift_syntax::Role;

#[derive(Default)]
pub struct Listing {
    /// The real paths that were searched. The last that a file lies in gives its role.
    roots: Vec<(PathBuf, Role)>,
    set_files: Vec<PathBuf>,
    /// By the name that their spans carry.
    pub files: BTreeMap<String, Listed>,
    /// What could not be searched.
    pub errors: Vec<rift_disk::Error>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Listed {
    pub path: PathBuf,
    pub role: Role,
    stamp: Stamp,
}

impl Listing {
    /// The cards in `folder`, in the sets that they belong to, in what those build on, and in `references`.
    pub fn of(folder: Option<&Path>, references: &[PathBuf]) -> Self {
        let in_folder = folder.into_iter().flat_map(cards_in).flatten().filter_map(|path| Some(path.parent()?.into()));
        let places: BTreeSet<PathBuf> = in_folder.chain(folder.map(Path::to_owned)).collect();
        let own_sets: BTreeSet<_> = places.iter().filter_map(|place| SetFile::folder_of(place)).collect();

        let mut listing = Self::default();
        let sets = SetFile::all_of(own_sets.iter().chain(references).map(PathBuf::as_path));
        let sets = sets.map_err(|error| listing.errors.push(error)).unwrap_or_default();
        listing.set_files = sets.iter().map(SetFile::path).collect();

        // A reference that holds the whole folder does not keep it from being checked.
        let (around, beside): (Vec<_>, Vec<_>) =
            references.iter().partition(|path| folder.is_some_and(|folder| folder.starts_with(real(path))));
        let reference = |path: &PathBuf| (real(path), Role::Reference);
        let roots = sets.iter().flat_map(|set| &set.with).chain(around).map(reference);
        let own = own_sets.iter().map(PathBuf::as_path).chain(folder).map(|path| (real(path), Role::Checked));
        let kept = beside.into_iter().chain(sets.iter().flat_map(SetFile::with_inside)).map(reference);
        listing.roots = roots.chain(own).chain(kept).collect();
        listing.roots.dedup();

        for (root, role) in &listing.roots {
            for found in cards_in(root) {
                match found.map(|path| real(&path)) {
                    Ok(path) => {
                        let name = rift_disk::name_of(&path);
                        listing.files.insert(name, Listed { stamp: Stamp::of(&path), path, role: *role });
                    }
                    Err(error) => listing.errors.push(error),
                }
            }
        }
        listing
    }

    /// The role that a file has, or would have once it is saved.
    pub fn role(&self, name: &str) -> Option<Role> {
        let by_place = || {
            self.roots
                .iter()
                .rfind(|(root, _)| rift_disk::path_of(Path::new(name)).starts_with(root))
                .map(|(_, role)| *role)
        };
        self.files.get(name).map(|file| file.role).or_else(by_place)
    }

    /// Where a change could change the listing.
    pub fn watched(&self) -> impl Iterator<Item = &PathBuf> {
        let files = self.files.values().map(|file| &file.path);
        self.roots.iter().map(|(root, _)| root).chain(&self.set_files).chain(files)
    }
}

fn cards_in(root: &Path) -> Vec<Result<PathBuf, rift_disk::Error>> {
    rift_disk::walk(root, |name| Format::of_name(name).is_some())
}
