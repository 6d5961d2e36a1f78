#include "ui/results/export_progress.h"

#include <QBoxLayout>
#include <QProgressBar>

#include "ui/base/text.h"
#include "ui/results/result_feed.h"
#include "ui/shell/dialogs.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {

ExportProgress::ExportProgress(Dialogs& dialogs, Notice* outcome)
    : m_dialogs(dialogs),
      m_outcome(outcome),
      m_bar(new QProgressBar),
      m_percent(new Label({}, TextStyle::Body, Token::Muted)) {
    m_bar->setRange(0, 1000);
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Exporting"));
    QAction* cancel = makeAction(this, {"cancelExport", tr("Cancel")}, [this] {
        m_exporting.cancel();
        finish();
        m_outcome->say(Tone::Info, tr("The export was cancelled"), {});
    });
    auto* row = new QHBoxLayout(this);
    row->setSpacing(spacing::medium);
    row->addWidget(new Label(tr("Exporting"), TextStyle::Strong));
    row->addWidget(m_bar, 1);
    row->addWidget(m_percent);
    row->addWidget(new ActionButton(cancel));
    hide();
}

void ExportProgress::start(const ResultSource& source, const results::ExportRequest& request) {
    const auto showProgress = [this](double share) {
        m_bar->setValue(int(share * m_bar->maximum()));
        m_percent->setText(percentText(share));
    };
    m_exporting.start(
        [source, request, showProgress](const Caller& caller) {
            const auto progress = [&](double share) {
                caller.post([showProgress, share] { showProgress(share); });
            };
            return results::exportResults(source.open(), request, progress, caller.stop());
        },
        [this](const results::ExportReport& done) {
            finish();
            report(done);
        },
        [this](const Trouble& trouble) {
            finish();
            m_outcome->say(Tone::Danger, tr("Nothing was exported"), trouble.message);
        });
    showProgress(0);
    m_outcome->hide();
    show();
    emit runningChanged();
}

void ExportProgress::finish() {
    hide();
    emit runningChanged();
}

QString ExportProgress::writtenText(const results::ExportReport& report) {
    const int count = pluralOf(report.written);
    switch (report.unit) {
    case results::ExportUnit::Line: return tr("Exported %Ln line(s)", nullptr, count);
    case results::ExportUnit::Picture: return tr("Exported %Ln picture(s)", nullptr, count);
    case results::ExportUnit::File: return tr("Exported %Ln file(s)", nullptr, count);
    case results::ExportUnit::Feature: return tr("Exported %Ln map feature(s)", nullptr, count);
    case results::ExportUnit::Object: return tr("Exported %Ln object(s)", nullptr, count);
    case results::ExportUnit::Row: break;
    }
    return tr("Exported %Ln row(s)", nullptr, count);
}

void ExportProgress::report(const results::ExportReport& report) {
    constexpr size_t mostNotes = 6;
    QStringList lines{displayPath(report.destination)};
    for (size_t i = 0; i < report.notes.size() && i < mostNotes; ++i) lines << toQString(report.notes[i]);
    m_outcome->say(report.isWhole() ? Tone::Success : Tone::Warning, writtenText(report), lines.join('\n'),
                   {{"revealExport", tr("Show in folder"),
                     [this, path = report.destination] { m_dialogs.reveal(path); }}});
}

}  // namespace framemill::ui
