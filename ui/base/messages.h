#pragma once

// The engine's messages are English, and reach the window as finished text: from other processes, from the
// job store and from failures.jsonl. So the window translates them where it shows them, a sentence at a time.

#include <QString>
#include <span>

namespace framemill::ui {

/// `message` with each of the knownSentences() in the user's language. Any other sentence stays as it is.
QString translatedMessage(const QString& message);

/// The first that fits a whole sentence is taken. The list also has reasons, such as "Permission
/// denied", which are translated where one fills a sentence's %1 or %2.
std::span<const char* const> knownSentences();

}  // namespace framemill::ui
