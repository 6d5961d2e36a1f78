#include "ui/shell/sidebar.h"

#include <QAbstractButton>
#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/shell/machine_meters.h"
#include "ui/shell/shell.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

class SectionButton : public QAbstractButton {
public:
    explicit SectionButton(QAction* action) {
        setObjectName(action->objectName());
        setText(action->text());
        setIcon(action->icon());
        setToolTip(action->shortcut().toString(QKeySequence::NativeText));
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setFixedHeight(scaled(36));
        connect(this, &QAbstractButton::clicked, action, &QAction::trigger);
    }

    void setBadge(int count) {
        if (std::exchange(m_badge, count) != count) update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        if (isChecked() || underMouse())
            paintPanel(painter, rect(), isChecked() ? colorOf(Token::Selection) : tintOf(Token::Text, 0.05));
        if (hasFocus()) paintFocusRing(painter, rect());
        const QRect inner = rect().adjusted(spacing::medium, 0, -spacing::medium, 0);
        icon().paint(&painter, QRect(inner.left(), 0, scaled(16), height()));
        paintText(painter, inner.adjusted(scaled(26), 0, 0, 0), text(),
                  isChecked() ? TextStyle::Strong : TextStyle::Body);
        if (m_badge > 0)
            paintText(painter, inner, countText(m_badge), TextStyle::Strong, Token::Accent, Qt::AlignRight);
    }

private:
    int m_badge = 0;
};

Sidebar::Sidebar(Shell& shell) : m_list(new QVBoxLayout) {
    setFixedWidth(scaled(200));
    auto* logo = new IconLabel(26);
    logo->setIcon("framemill", Token::Accent);
    auto* brand = new QHBoxLayout;
    brand->setContentsMargins(spacing::small, spacing::tiny, 0, spacing::medium);
    brand->addWidget(logo);
    brand->addWidget(new Label("Framemill", TextStyle::Section), 1);

    m_list->setSpacing(2);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(spacing::medium, spacing::large, spacing::medium, spacing::large);
    column->addLayout(brand);
    column->addLayout(m_list);
    column->addStretch(1);
    column->addWidget(new MachineMeters(shell));

    connect(&shell.jobs(), &JobListModel::refreshed, this, [this, &shell] {
        m_sections.front()->setBadge(
            int(std::ranges::count_if(shell.jobs().all(), jobs::isActive, &jobs::JobSummary::state)));
    });
}

void Sidebar::addSection(QAction* action) {
    m_list->addWidget(m_sections.emplace_back(new SectionButton(action)));
}

void Sidebar::setCurrent(int index) {
    for (SectionButton* section : m_sections) section->setChecked(section == m_sections.at(index));
}

void Sidebar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colorOf(Token::Surface));
    painter.fillRect(width() - 1, 0, 1, height(), colorOf(Token::Divider));
}

}  // namespace framemill::ui
