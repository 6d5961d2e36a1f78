#pragma once

// The engine's messages are English, speak of the command line, and reach the window as finished text: from
// other processes, from the job store and from failures.jsonl. So the window rewords them where it shows
// them, a sentence at a time, by translations/messages_*.ts.

#include <QString>

namespace framemill::ui {

/// `message` in the user's language, with the window's controls in place of the command line's options. Text
/// that is not the engine's, such as a library's own reason, stays as it is.
QString translatedMessage(const QString& message);

}  // namespace framemill::ui
