#pragma once

#include <QPlainTextEdit>

namespace framemill::ui {

/// Python code, coloured. It wraps, so that no part of a line can hide beyond the edge.
class CodeEdit : public QPlainTextEdit {
    Q_OBJECT
public:
    CodeEdit(const QString& accessibleName, const QString& code);

    /// With every character as it was given or typed.
    QString code() const;

protected:
    /// A new line is indented as the last one.
    void keyPressEvent(QKeyEvent* event) override;
};

}  // namespace framemill::ui
