#include "ui/shell/dialogs.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QUrl>

#include "ui/base/text.h"
#include "ui/widgets/code_edit.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

std::optional<Dialogs::Path> pathUnlessEmpty(const QString& chosen) {
    return chosen.isEmpty() ? std::nullopt : std::optional(toPath(chosen));
}

}  // namespace

std::optional<Dialogs::Path> Dialogs::chooseFolder(const QString& title, const Path& start) {
    return pathUnlessEmpty(
        QFileDialog::getExistingDirectory(QApplication::activeWindow(), title, fromPath(start)));
}

std::optional<Dialogs::Path> Dialogs::chooseFile(const QString& title, const QString& filter,
                                                 const Path& start) {
    return pathUnlessEmpty(
        QFileDialog::getOpenFileName(QApplication::activeWindow(), title, fromPath(start), filter));
}

std::optional<Dialogs::Path> Dialogs::chooseSaveFile(const QString& title, const QString& filter,
                                                     const Path& proposed) {
    return pathUnlessEmpty(
        QFileDialog::getSaveFileName(QApplication::activeWindow(), title, fromPath(proposed), filter));
}

std::optional<int> Dialogs::ask(const QString& question, const QString& detail, const QStringList& answers) {
    QMessageBox box(QApplication::activeWindow());
    box.setTextFormat(Qt::PlainText);
    box.setWindowTitle(QApplication::applicationDisplayName());
    box.setText(question + "\n\n" + detail);
    QList<QAbstractButton*> buttons;
    for (const QString& answer : answers)
        buttons << box.addButton(withoutMnemonic(answer), QMessageBox::AcceptRole);
    box.setDefaultButton(box.addButton(QMessageBox::Cancel));
    box.exec();
    const qsizetype chosen = buttons.indexOf(box.clickedButton());
    return chosen < 0 ? std::nullopt : std::optional(int(chosen));
}

std::optional<QString> Dialogs::askForText(const QString& label, const QString& proposed) {
    bool isAccepted = false;
    const QString text =
        QInputDialog::getText(QApplication::activeWindow(), QApplication::applicationDisplayName(), label,
                              QLineEdit::Normal, proposed, &isAccepted);
    return isAccepted ? std::optional(text) : std::nullopt;
}

bool Dialogs::allowCode(const QString& code) {
    QDialog dialog(QApplication::activeWindow());
    dialog.setWindowTitle(QApplication::applicationDisplayName());
    dialog.resize(scaled(760), scaled(560));
    const QString question = QApplication::translate("Dialogs", "Run this Python code?");
    const QString risk = QApplication::translate(
        "Dialogs",
        "It can do all that you can: read, change and delete your files, and use the network. Allow it only "
        "if you "
        "trust its author. The first time, Python's packages are downloaded, which takes a minute.");
    auto* view = new CodeEdit(question, code);
    view->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(QApplication::translate("Dialogs", "Allow"), QDialogButtonBox::AcceptRole)
        ->setAutoDefault(false);
    buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(new Label(question, TextStyle::Section));
    column->addWidget((new Label(risk))->wrapped());
    column->addWidget(view, 1);
    column->addWidget(buttons);
    return dialog.exec() == QDialog::Accepted;
}

void Dialogs::reveal(const Path& path) {
    std::error_code unknown;
    QDesktopServices::openUrl(
        QUrl::fromLocalFile(fromPath(is_directory(path, unknown) ? path : path.parent_path())));
}

}  // namespace framemill::ui
