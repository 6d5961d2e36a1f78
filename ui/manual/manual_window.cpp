#include "ui/manual/manual_window.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScreen>

#include "ui/manual/manual_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/actions.h"

namespace framemill::ui {

void ManualWindow::showFor(QWidget* owner) {
    auto* manual = owner->findChild<ManualWindow*>(Qt::FindDirectChildrenOnly);
    if (!manual) manual = new ManualWindow(owner);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

ManualWindow::ManualWindow(QWidget* owner)
    : QWidget(owner, Qt::Window), m_view(new ManualView), m_search(new QLineEdit) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Framemill Manual"));
    resize(QSize(scaled(860), scaled(800)).boundedTo(owner->screen()->availableSize() * 0.9));

    QAction* back = makeAction(this, {"manualBack", tr("Back"), "back", Qt::ALT | Qt::Key_Left},
                               [this] { m_view->backward(); });
    const auto enableBack = [back](bool isPossible) {
        disableBecause(back, isPossible ? QString() : tr("This is the first page that you opened."));
    };
    enableBack(false);
    connect(m_view, &QTextBrowser::backwardAvailable, back, enableBack);
    QAction* contents = makeAction(this, {"manualContents", tr("Contents")},
                                   [this] { m_view->setSource(manualPage("README.md")); });
    makeAction(this, {"closeManual", tr("Close"), {}, Qt::Key_Escape}, [this] { close(); });
    makeAction(this, {"findInManual", tr("Find on this page"), {}, QKeySequence::Find}, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });

    m_search->setObjectName("manualSearch");
    m_search->setPlaceholderText(tr("Find on this page"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setFixedWidth(scaled(240));
    connect(m_search, &QLineEdit::textChanged, this,
            [this] { findFrom(m_view->textCursor().selectionStart()); });
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { findFrom(m_view->textCursor().selectionEnd()); });

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(spacing::medium, spacing::small, spacing::medium, spacing::small);
    bar->setSpacing(spacing::small);
    bar->addWidget(new ActionButton(back, ButtonLook::IconOnly));
    bar->addWidget(new ActionButton(contents, ButtonLook::Flat));
    bar->addStretch(1);
    bar->addWidget(m_search);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(m_view, 1);

    //: The manual's first page for readers of this language, as a path below docs/.
    m_view->setSource(manualPage(tr("README.md")));
    m_view->setFocus();
}

void ManualWindow::findFrom(int position) {
    QTextCursor found = m_view->document()->find(m_search->text(), position);
    if (found.isNull()) found = m_view->document()->find(m_search->text(), 0);
    if (found.isNull()) {
        found = m_view->textCursor();
        found.setPosition(found.selectionStart());
    }
    m_view->setTextCursor(found);
}

}  // namespace framemill::ui
