#pragma once

// Between the engine's strings and the user's language.

#include <QString>
#include <cstdint>
#include <filesystem>
#include <string_view>

namespace framemill::ui {

/// From UTF-8.
QString toQString(std::string_view text);
QString fromPath(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);
/// With `~` for the home folder.
QString displayPath(const std::filesystem::path& path);

/// Text that the engine marked with FM_TR.
QString translated(const char* context, std::string_view text);

/// "12,345".
QString countText(int64_t count);
/// For the `n` of tr(), which is an int.
int pluralOf(int64_t count);
/// "640 KiB", "1.5 GiB".
QString bytesText(int64_t bytes);
/// "0.4 s", "12 s", "3 min", "2 h 10 min".
QString durationText(double seconds);
/// "64%", rounded down so that only what is whole shows as 100%.
QString percentText(double share);
/// Microseconds since 1970 UTC, as a local date and time.
QString momentText(int64_t microseconds);

/// Qt takes a tool tip for markup if it looks like it, as a file's name may. This one shows `text` as it is.
QString plainToolTip(const QString& text);
/// For the text of a button, tab or menu item, in which `&` marks a shortcut.
QString withoutMnemonic(QString text);

}  // namespace framemill::ui
