#pragma once

#include <QTextBrowser>
#include <QUrl>

namespace framemill::ui {

/// A page of the manual, as in "guides/first-job.md". The manual is the Markdown of docs/, installed beside
/// the example.
QUrl manualPage(const QString& name);

/// Shows the manual's pages in the window's theme, and follows their links. A link to the web opens in the
/// browser, and one to a file that is not installed, such as a source file, is shown as plain text.
class ManualView : public QTextBrowser {
    Q_OBJECT
public:
    ManualView();

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow(const QUrl& link);
    void restyle();
    void styleLinks(const QTextBlock& block);
    void fitPictures();
};

}  // namespace framemill::ui
