#include "ui/jobs/job_row.h"

#include <QAction>
#include <QApplication>
#include <QPainter>

#include "ui/base/text.h"
#include "ui/jobs/job_commands.h"
#include "ui/jobs/job_filter.h"
#include "ui/jobs/job_words.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

QRect upperLine(const QRect& column) {
    return {column.left(), column.center().y() - scaled(19), column.width(), scaled(20)};
}

QRect lowerLine(const QRect& column) {
    return upperLine(column).translated(0, scaled(20));
}

void paintProgress(QPainter& painter, const QRect& column, const jobs::JobSummary& job) {
    const StateLook look = JobWords::lookOf(job.state);
    const int used = paintText(painter, upperLine(column), look.word, TextStyle::Body, look.color);
    paintText(painter, upperLine(column).adjusted(used + spacing::small, 0, 0, 0), JobWords::statusOf(job),
              TextStyle::Caption, job.failed > 0 && !jobs::isActive(job.state) ? Token::Danger : Token::Muted,
              Qt::AlignRight);
    const double share = job.state == jobs::JobState::Done ? 1 : job.progress;
    paintBar(painter, lowerLine(column).adjusted(0, 0, -scaled(44), 0), share,
             job.state == jobs::JobState::Running ? Token::Accent : Token::Outline);
    paintText(painter, lowerLine(column), percentText(share), TextStyle::Caption, Token::Muted,
              Qt::AlignRight);
}

}  // namespace

JobRow::JobRow(const JobFilter& jobs, const JobCommands& commands, QObject* parent)
    : QStyledItemDelegate(parent), m_jobs(jobs), m_commands(commands) {}

void JobRow::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const jobs::JobSummary& job = *m_jobs.jobAt(index);
    const QRect row = option.rect;
    QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
    painter->fillRect(row.left() + spacing::large, row.bottom(), row.width() - 2 * spacing::large, 1,
                      tintOf(Token::Divider, 0.7));

    const StateLook look = JobWords::lookOf(job.state);
    const QRect icon(row.left() + spacing::large, row.top(), scaled(20), row.height());
    iconOf(look.icon, look.color).paint(painter, icon);

    const QRect button = buttonRect(row);
    const int progressWidth = std::clamp(row.width() * 3 / 10, scaled(200), scaled(320));
    const QRect progress(button.left() - spacing::page - progressWidth, row.top(), progressWidth,
                         row.height());
    const QRect names(QPoint(icon.right() + spacing::medium, row.top()),
                      QPoint(progress.left() - spacing::page, row.bottom()));
    paintText(*painter, upperLine(names), titleOf(job), TextStyle::Strong);
    paintText(*painter, lowerLine(names), JobWords::subtitleOf(job), TextStyle::Caption, Token::Muted);
    paintProgress(*painter, progress, job);

    paintPanel(*painter, button, colorOf(Token::Surface), tintOf(Token::Outline, 0.5));
    paintText(*painter, button, m_commands.mainActionFor(job)->text(), TextStyle::Body, Token::Text,
              Qt::AlignHCenter);
    if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
        paintFocusRing(*painter, row);
}

QSize JobRow::sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const {
    return {scaled(480), scaled(56)};
}

QRect JobRow::buttonRect(const QRect& row) {
    const QSize size(scaled(108), scaled(30));
    return {
        QPoint(row.right() - spacing::large - size.width(), row.top() + (row.height() - size.height()) / 2),
        size};
}

}  // namespace framemill::ui
