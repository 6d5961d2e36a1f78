#include "ui/shell/page.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {

Page::Page(Shell& shell, const QString& title, Depth depth)
    : m_shell(shell),
      m_depth(depth),
      m_title((new Label({}, TextStyle::Title))->elided()),
      m_besideTitle(new QHBoxLayout),
      m_buttons(new QHBoxLayout),
      m_notice(new Notice),
      m_body(new QVBoxLayout(this)) {
    setTitle(title);
    m_title->setMinimumHeight(controlHeight());
    m_notice->setObjectName("pageNotice");
    m_notice->makeDismissible();

    auto* header = new QHBoxLayout;
    header->setSpacing(spacing::small);
    QAction* back = makeAction(this, {"back", tr("Back"), "back", Qt::Key_Escape}, [this] { goBack(); });
    if (depth == Depth::Nested) header->addWidget(new ActionButton(back, ButtonLook::IconOnly));
    header->addWidget(m_title);
    header->addSpacing(spacing::tiny);
    header->addLayout(m_besideTitle);
    header->addStretch(1);
    header->addLayout(m_buttons);

    m_body->setContentsMargins(spacing::page, spacing::large, spacing::page, spacing::large);
    m_body->setSpacing(spacing::medium);
    m_body->addLayout(header);
    m_body->addWidget(m_notice);
}

void Page::goBack() {
    if (m_depth == Depth::Nested) emit m_shell.backRequested();
}

bool Page::takeDropped(const std::filesystem::path&) {
    return false;
}

void Page::setTitle(const QString& title) {
    m_title->setText(title);
    setAccessibleName(title);
}

}  // namespace framemill::ui
