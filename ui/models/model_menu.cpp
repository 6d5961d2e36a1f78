#include "ui/models/model_menu.h"

#include <QCoreApplication>
#include <QLineEdit>
#include <QMenu>
#include <set>

#include "engine/models/library/model_library.h"
#include "engine/models/model_files.h"
#include "ui/base/background.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/shell/shell.h"
#include "ui/theme/icons.h"

namespace framemill::ui {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(ModelMenu)
};

std::set<std::string> idsIn(const std::vector<std::filesystem::path>& folders) {
    std::set<std::string> ids;
    for (const std::filesystem::path& folder : folders)
        for (const auto& [id, file] : models::listModelFiles(folder)) ids.insert(id);
    return ids;
}

/// `absence` is what it says if there are no ids.
void showMenu(QLineEdit* field, const std::set<std::string>& ids, const QString& absence) {
    auto* menu = new QMenu(field);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setMinimumWidth(field->width());
    for (const std::string& id : ids)
        menu->addAction(withoutMnemonic(toQString(id)), field,
                        [field, id] { field->setText(toQString(id)); });
    if (ids.empty()) menu->addAction(withoutMnemonic(absence))->setEnabled(false);
    menu->popup(field->mapToGlobal(field->rect().bottomLeft()));
}

}  // namespace

void addModelMenu(QLineEdit* field, const Shell& shell) {
    QAction* open = field->addAction(iconOf("chevron-down"), QLineEdit::TrailingPosition);
    open->setToolTip(Words::tr("Choose one of your models"));
    open->setShortcut(Qt::ALT | Qt::Key_Down);
    open->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(open, &QAction::triggered, field, [field, &shell] {
        std::vector<std::filesystem::path> folders = shell.preferences().modelFolders;
        folders.push_back(models::ModelLibrary(shell.dataFolder()).folder());
        runInBackground(
            field, [folders] { return idsIn(folders); },
            [field](const std::set<std::string>& ids) {
                showMenu(field, ids, Words::tr("No models yet. Add one on the Models page."));
            },
            [field](const Trouble& trouble) { showMenu(field, {}, translatedMessage(trouble.message)); });
    });
}

Remedy standInRemedy(QWidget* notice, const std::vector<std::string>& ids,
                     const std::function<void(const std::string&)>& use) {
    if (ids.size() == 1) {
        const QString id =
            notice->fontMetrics().elidedText(toQString(ids.front()), Qt::ElideMiddle, scaled(140));
        return {"useOwnModel", Words::tr("Use %1").arg(id), [use, only = ids.front()] { use(only); }};
    }
    return {"useOwnModel", Words::tr("Use one of yours…"), [notice, ids, use] {
                auto* menu = new QMenu(notice);
                menu->setObjectName("standIns");
                menu->setAttribute(Qt::WA_DeleteOnClose);
                for (const std::string& id : ids)
                    menu->addAction(withoutMnemonic(toQString(id)), notice, [use, id] { use(id); });
                const QWidget* button = notice->findChildren<QWidget*>("useOwnModel").back();
                menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
            }};
}

}  // namespace framemill::ui
