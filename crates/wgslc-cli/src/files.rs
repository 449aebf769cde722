//! Reads text, and replaces files so that none is ever seen half written.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Whether `path` stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the input at `path`.
pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}

/// The text at `path`: UTF-8, or UTF-16 with a byte order mark.
///
/// A byte that is neither becomes U+FFFD, which is harmless in a comment and an error elsewhere.
pub fn read_text(path: &Path) -> io::Result<String> {
    let bytes = if is_standard_stream(path) {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)?
    } else {
        fs::read(path)?
    };
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// New contents for a file, which is untouched until [`commit`](Self::commit).
pub enum Staged<'a> {
    Replacement {
        temporary: TempPath,
        path: PathBuf,
    },
    /// A device or a pipe, which cannot be replaced.
    Stream {
        file: fs::File,
        contents: &'a [u8],
    },
}

impl<'a> Staged<'a> {
    pub fn new(path: &Path, contents: &'a [u8]) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let path = match &existing {
            Some(metadata) if !metadata.is_file() => {
                return Ok(Staged::Stream {
                    file: fs::File::options().write(true).open(path)?,
                    contents,
                });
            }
            // A link keeps pointing to its file.
            Some(_) => fs::canonicalize(path)?,
            None => path.to_owned(),
        };
        let folder =
            path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(".".as_ref());
        // Unlike the crate's own, a file made by `create_new` has the permissions of any new file.
        let mut temporary =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        temporary.write_all(contents)?;
        if let Some(metadata) = existing {
            temporary.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Staged::Replacement { temporary: temporary.into_temp_path(), path })
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Replacement { temporary, path } => Ok(temporary.persist(path)?),
            Self::Stream { mut file, contents } => file.write_all(contents),
        }
    }
}
