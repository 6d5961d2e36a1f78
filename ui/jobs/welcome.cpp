#include "ui/jobs/welcome.h"

#include <QBoxLayout>
#include <QPainter>

#include "engine/base/os/machine.h"
#include "engine/base/os/usage.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

QString describeHardware(const Caller&) {
    QStringList parts;
    for (const GpuUsage& gpu : gpuUsage())
        parts << toQString(gpu.name) + " (" + bytesText(gpu.memory.total) + ")";
    if (parts.isEmpty()) parts << Welcome::tr("No NVIDIA GPU, so jobs run on the CPU");
    parts << Welcome::tr("%Ln core(s)", nullptr, usableCores())
          << Welcome::tr("%1 of memory").arg(bytesText(memoryUsage().total));
    return parts.join(" · ");
}

Label* centred(const QString& text, TextStyle style, Token color) {
    auto* label = new Label(text, style, color);
    label->setAlignment(Qt::AlignCenter);
    return label->wrapped();
}

}  // namespace

Welcome::Welcome(QAction* chooseFolder, QAction* runExample) {
    auto* icon = new IconLabel(56);
    icon->setIcon("drop", Token::Accent);
    Label* hardware = centred({}, TextStyle::Caption, Token::Muted);
    hardware->setObjectName("hardware");

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(new ActionButton(chooseFolder));
    buttons->addWidget(new ActionButton(runExample, ButtonLook::Primary));
    buttons->addStretch();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(spacing::page, spacing::page, spacing::page, spacing::page);
    column->setSpacing(spacing::medium);
    column->addStretch(1);
    column->addWidget(icon, 0, Qt::AlignHCenter);
    column->addWidget(centred(tr("Drop a folder of images or videos here"), TextStyle::Title, Token::Text));
    column->addWidget(
        centred(tr("You see what the job will cost before it starts. Your files stay on this computer."),
                TextStyle::Body, Token::Muted));
    column->addSpacing(spacing::small);
    column->addLayout(buttons);
    column->addWidget(centred(
        tr("The example finds vehicles in aerial pictures with a demonstration model. It needs no download."),
        TextStyle::Caption, Token::Muted));
    column->addStretch(1);
    column->addWidget(hardware);

    m_findingHardware.start(
        describeHardware, [hardware](const QString& text) { hardware->setText(text); },
        [hardware](const Trouble& trouble) { hardware->setText(translatedMessage(trouble.message)); });
}

void Welcome::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPen dashes(tintOf(Token::Outline, 0.7), 1.5);
    dashes.setDashPattern({5, 4});
    painter.setPen(dashes);
    painter.setBrush(colorOf(Token::Surface));
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 2 * cornerRadius, 2 * cornerRadius);
}

}  // namespace framemill::ui
