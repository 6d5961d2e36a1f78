#pragma once

#include <QWidget>
#include <string>

class QPlainTextEdit;

namespace framemill::ui {

class Notice;

/// A definition's text, coloured, with what is wrong with it beneath.
class JsonView : public QWidget {
    Q_OBJECT
public:
    JsonView();

    /// Emits nothing, and leaves the cursor alone if the text is what it has.
    void showText(const std::string& text, const QString& error);

signals:
    void edited(const std::string& text);

protected:
    void changeEvent(QEvent* event) override;

private:
    QPlainTextEdit* m_edit;
    Notice* m_notice;
    /// As it was last given or typed; the editor's own copy may differ in its line breaks.
    QString m_shown;
};

}  // namespace framemill::ui
